#include "import/own.hpp"

#include <motes/effect_file.hpp>
#include <motes/image.hpp>
#include <motes/limits.hpp>
#include <motes/mesh_file.hpp>

#include <fmt/format.h>

namespace motes::detail {

Result<CompiledEffect> read_own(std::string_view text, const std::filesystem::path& file) {
    std::size_t pixels = 0;
    const auto load_image = [&](std::string_view source) -> Result<Image> {
        Result<Image> image = load_texture(source);
        if (image) pixels += std::size_t{image->width} * image->height;
        if (pixels <= limits::texture_pixels) return image;
        return Error{fmt::format("with this one the effect's textures have more than the limit of "
                                 "{} pixels; make them smaller",
                                 limits::texture_pixels)};
    };
    const auto check_texture = [&](const std::string& source) -> Status {
        const Result<Image> image = load_image(source);
        return image ? Status() : Error{"cannot use the texture: " + image.error().text()};
    };
    const auto check_mesh = [](const std::string& source) -> Status {
        const Result<MeshData> mesh = load_mesh(source);
        return mesh ? Status() : Error{"cannot use the mesh: " + mesh.error().text()};
    };
    return read_effect(text, {file, check_texture, check_mesh, {load_mesh, load_image}});
}

} // namespace motes::detail
