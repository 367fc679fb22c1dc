#include "files/import/native.hpp"

#include "core/effect/utf8.hpp"
#include "files/image/measure.hpp"
#include "files/import/assets/pixel_budget.hpp"

#include <motes/asset.hpp>
#include <motes/effect_file.hpp>

namespace motes::detail {
namespace {

Error unusable(const std::string& noun, const Error& cause) {
    return {"cannot use the " + noun + ": " + cause.text()};
}

Result<std::size_t> measure_in(const FileTree& tree, std::string_view source) {
    if (tree.is_disk() || !is_asset_file(source)) return measure_texture(source);
    const Result<std::string> bytes = tree.read(path_from_utf8(source));
    if (!bytes) return bytes.error();
    const Result<std::size_t> pixels = measure_image(*bytes);
    return pixels ? pixels : Error{pixels.error().message, std::string(source)};
}

} // namespace

Result<CompiledEffect> read_native(std::string_view text, const std::filesystem::path& file,
                                   const FileTree& tree) {
    PixelBudget budget;
    std::vector<std::string> drawn;
    Loaders loaders = tree.loaders();
    loaders.image = [&](std::string_view source) -> Result<Image> {
        if (const Status room = budget.spend(measure_in(tree, source)); !room) return room.error();
        return tree.load_image(source);
    };
    const auto measure_drawn = [&](const std::string& source) -> Status {
        drawn.push_back(source);
        const Status room = budget.spend(measure_in(tree, source));
        return room ? room : unusable("texture", room.error());
    };
    const auto check_drawn_mesh = [&](const std::string& source) {
        const Result<MeshData> mesh = loaders.mesh(source);
        return mesh ? Status() : unusable("mesh", mesh.error());
    };
    Result<CompiledEffect> effect =
        read_effect(text, {file, measure_drawn, check_drawn_mesh, loaders});
    if (!effect) return effect;

    // Only now that they all fit is any decoded.
    for (const std::string& source : drawn) {
        const Result<Image> image = tree.load_image(source);
        if (image) continue;
        // Reading again gives the error its place.
        const auto refuse = [&](const std::string& asked) {
            return asked == source ? unusable("texture", image.error()) : Status();
        };
        return read_effect(text, {file, refuse, {}, tree.loaders()});
    }
    return effect;
}

} // namespace motes::detail
