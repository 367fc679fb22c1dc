#include "files/mesh/mtl.hpp"

#include "core/effect/utf8.hpp"
#include "files/mesh/mesh_files.hpp"
#include "files/mesh/model_builder.hpp"
#include "files/mesh/text_numbers.hpp"
#include "files/mesh/wavefront.hpp"

namespace motes::detail {
namespace {

struct MtlMaterial {
    Vec3 diffuse{1, 1, 1};
    Vec3 emissive{};
    std::string texture{};
    bool has_emissive_texture = false;
};

/// One number is a grey.
Vec3 read_mtl_color(WavefrontText& text) {
    const float red = text.number();
    if (text.peek().empty()) return {red, red, red};
    return {red, text.number(), text.number()};
}

/// The name comes after options such as "-clamp on" and "-s 1 1 1".
std::string_view read_map_name(WavefrontText& text) {
    while (text.peek().starts_with('-') && text.peek() != text.name()) {
        text.word();
        text.word();
        while (text.peek() != text.name() && parse_real(text.peek())) text.word();
    }
    return text.name();
}

} // namespace

void read_mtl(std::string_view text, const std::string& path, const std::string& mesh_path,
              MaterialLibrary& library) {
    std::map<std::string, MtlMaterial> materials;
    MtlMaterial before_the_first;
    MtlMaterial* material = &before_the_first;
    for (WavefrontText statement(text, path); statement.next_statement();) {
        const std::string keyword = lower_case(statement.word());
        if (keyword == "newmtl") material = &materials[std::string(statement.name())];
        if (keyword == "kd") material->diffuse = read_mtl_color(statement);
        if (keyword == "ke") material->emissive = read_mtl_color(statement);
        if (keyword == "map_kd") material->texture = read_map_name(statement);
        if (keyword == "map_ke") material->has_emissive_texture = true;
    }
    for (const auto& [name, found] : materials) {
        ModelData::Part& part = library[name];
        const auto [r, g, b] = found.diffuse;
        set_colors(part, {r, g, b}, found.emissive, found.has_emissive_texture);
        if (!found.texture.empty()) part.texture = path_beside(mesh_path, found.texture);
    }
}

} // namespace motes::detail
