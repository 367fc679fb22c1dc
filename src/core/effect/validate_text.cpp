#include "core/effect/validate_text.hpp"

#include "core/effect/asset.hpp"
#include "core/effect/mesh_shape.hpp"
#include "core/effect/suggest.hpp"
#include "core/effect/utf8.hpp"

#include <motes/limits.hpp>
#include <motes/mesh.hpp>
#include <motes/texture.hpp>

#include <fmt/format.h>

#include <vector>

namespace motes::detail {
namespace {

bool has_control_character(std::string_view text) {
    while (const auto character = first_character(text)) {
        if (character->is_control()) return true;
        text.remove_prefix(character->bytes);
    }
    return false;
}

bool is_base64_uri(std::string_view uri) {
    const std::size_t comma = uri.find(',');
    return comma != std::string_view::npos && uri.substr(0, comma).ends_with(";base64");
}

template <class Builtin>
Finding validate_builtin(std::string_view noun, std::string_view source,
                         std::span<const Builtin> builtins) {
    std::vector<std::string_view> known;
    for (const Builtin& builtin : builtins) {
        if (builtin.source == source) return {};
        known.push_back(builtin.source);
    }
    return refuse(unknown_name(noun, source, known));
}

} // namespace

Finding validate_line(std::string_view text, std::string_view what, std::size_t max_bytes) {
    if (text.size() > max_bytes) {
        return refuse(fmt::format("the {} is longer than the limit of {} bytes", what, max_bytes));
    }
    if (!has_control_character(text)) return {};
    return refuse(fmt::format("the {} {} holds a control character; remove it, or write a "
                              "backslash as \\\\",
                              what, quote(text)));
}

Finding validate_texture(std::string_view texture) {
    if (texture.empty()) {
        return refuse("'texture' is empty; name an image, or leave the field out");
    }
    if (is_asset_file(texture)) return validate_line(texture, "path", limits::path_bytes);
    if (texture.starts_with(data_prefix)) {
        if (is_base64_uri(texture)) return {};
        return refuse("an embedded texture must be base64, as in 'data:image/png;base64,...'");
    }
    return validate_builtin("texture", texture, builtin_textures());
}

Finding validate_mesh(std::string_view mesh) {
    if (mesh.empty()) return refuse("name a mesh: a file, or one such as 'builtin:cube'");
    if (is_asset_file(mesh)) return validate_line(mesh, "path", limits::path_bytes);
    if (mesh.starts_with(data_prefix)) {
        if (is_base64_uri(mesh)) return {};
        return refuse("an embedded mesh must be base64, as in 'data:model/obj;base64,...'");
    }
    if (parse_round_mesh(mesh)) return {};
    return validate_builtin("mesh", mesh, builtin_meshes());
}

} // namespace motes::detail
