#include "core/modules/shape.hpp"

#include "core/effect/asset.hpp"
#include "core/effect/suggest.hpp"
#include "core/effect/validate_text.hpp"
#include "core/geometry/vector_field.hpp"

#include <fmt/format.h>

namespace motes::detail {
namespace {

Error needs_loader(const std::string& noun) {
    return {"this program has no loader for the " + noun +
            "; open the effect with import_effect, or give it Loaders"};
}

} // namespace

std::string ShapeFiles::source(std::string_view name) const {
    return asset_source(name, folder_);
}

Result<MeshData> ShapeFiles::mesh(std::string_view name) const {
    if (const Finding found = validate_mesh(name)) return Error{found->message};
    if (auto builtin = generate_mesh(name)) return *std::move(builtin);
    if (loaders_ == nullptr) return generate_mesh("builtin:cube").value_or(MeshData{});
    if (!loaders_->mesh) return needs_loader("mesh");
    Result<MeshData> loaded = loaders_->mesh(source(name));
    const Status usable = loaded ? check_mesh(*loaded) : loaded.error();
    if (!usable) return Error{"cannot use the mesh: " + usable.error().text()};
    return loaded;
}

Result<Image> ShapeFiles::image(std::string_view name) const {
    if (const Finding found = validate_texture(name)) return Error{found->message};
    if (auto builtin = generate_texture(name)) return *std::move(builtin);
    if (loaders_ == nullptr) return Image{1, 1, {255, 255, 255, 255}};
    if (!loaders_->image) return needs_loader("image");
    Result<Image> loaded = loaders_->image(source(name));
    if (!loaded) return Error{"cannot use the image: " + loaded.error().text()};
    if (loaded->pixels.size() != std::size_t{4} * loaded->width * loaded->height) {
        return Error{"cannot use the image: its pixels do not match its size"};
    }
    return loaded;
}

Result<VectorField> ShapeFiles::vector_field(std::string_view name) const {
    if (name == convection_source) return convection_field();
    if (name.empty() || !is_asset_file(name)) {
        return Error{fmt::format("{} is no vector field; name an .fga file, or '{}'", quote(name),
                                 convection_source)};
    }
    if (const Finding found = validate_line(name, "path", limits::path_bytes))
        return Error{found->message};
    if (loaders_ == nullptr) return VectorField{.vectors = {Vec3{}}};
    if (!loaders_->vector_field) return needs_loader("vector field");
    Result<VectorField> loaded = loaders_->vector_field(source(name));
    const Status usable = loaded ? check_vector_field(*loaded) : loaded.error();
    if (!usable) return Error{"cannot use the vector field: " + usable.error().text()};
    return loaded;
}

Vector raised(const Vector& bearing, Real y) {
    return multiply_add(bearing, sqrt(max(1.0F - y * y, 0.0F)), {0.0F, y, 0.0F});
}

Vector any_direction(const Settings& settings) {
    if (!settings.flat())
        return lean({0.0F, 1.0F, 0.0F}, settings.draw(1) * 2.0F, settings.draw(0));
    const SinCos turn = sin_cos(settings.draw(0) * (2 * pi));
    return {turn.cos, turn.sin, 0.0F};
}

} // namespace motes::detail
