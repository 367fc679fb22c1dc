#include "import/own.hpp"

#include "image/measure.hpp"
#include "import/pixel_budget.hpp"

#include <motes/effect_file.hpp>
#include <motes/image.hpp>
#include <motes/mesh_file.hpp>

namespace motes::detail {
namespace {

Error unusable(const std::string& noun, const Error& cause) {
    return {"cannot use the " + noun + ": " + cause.text()};
}

Status check_drawn_mesh(const std::string& source) {
    const Result<MeshData> mesh = load_mesh(source);
    return mesh ? Status() : unusable("mesh", mesh.error());
}

} // namespace

Result<CompiledEffect> read_own(std::string_view text, const std::filesystem::path& file) {
    PixelBudget budget;
    std::vector<std::string> drawn;
    const auto load_emitting = [&](std::string_view source) -> Result<Image> {
        if (const Status room = budget.spend(measure_texture(source)); !room) return room.error();
        return load_texture(source);
    };
    const auto measure_drawn = [&](const std::string& source) -> Status {
        drawn.push_back(source);
        const Status room = budget.spend(measure_texture(source));
        return room ? room : unusable("texture", room.error());
    };
    Result<CompiledEffect> effect = read_effect(
        text,
        {file, measure_drawn, check_drawn_mesh, {load_mesh, load_emitting, load_vector_field}});
    if (!effect) return effect;

    // Only now that they all fit is any decoded.
    for (const std::string& source : drawn) {
        const Result<Image> image = load_texture(source);
        if (image) continue;
        // Reading again gives the error its place.
        const auto refuse = [&](const std::string& asked) {
            return asked == source ? unusable("texture", image.error()) : Status();
        };
        return read_effect(text, {file, refuse, {}, {load_mesh, load_texture, load_vector_field}});
    }
    return effect;
}

} // namespace motes::detail
