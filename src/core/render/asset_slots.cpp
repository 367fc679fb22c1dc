#include "core/render/asset_slots.hpp"

#include "core/render/pixels.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail {
namespace {

template <class Asset>
Result<Asset> load_or_generate(const std::function<Result<Asset>(std::string_view)>& load,
                               std::optional<Asset> (*generate)(std::string_view),
                               std::string_view source) {
    Result<Asset> loaded =
        load ? load(source) : Error{"it is not built in, and the renderer was given no loader"};
    if (loaded) return loaded;
    std::optional<Asset> generated = generate(source);
    if (!generated) return loaded;
    return *std::move(generated);
}

Status check_pixels(const Image& image) {
    const std::uint64_t area = std::uint64_t{image.width} * image.height;
    if (area > 0 && image.pixels.size() % 4 == 0 && image.pixels.size() / 4 == area) return {};
    return Error{"the image is empty, or its pixels do not match its size"};
}

/// Names the asset in an error that names no file. An embedded one is too long to quote.
Status naming(const std::string& source, Status status) {
    if (status || !status.error().file.empty() ||
        status.error().message.find(source) != std::string::npos) {
        return status;
    }
    Error error = status.error();
    error.file = source.starts_with("data:") ? "an embedded texture" : source;
    return error;
}

std::optional<float> only_copy_along(const MeshData& mesh, float MeshVertex::* axis) {
    constexpr float slack = 0.005F; // Exporters round, and artists snap to an edge by eye.
    if (mesh.vertices.empty()) return 0;
    const auto [first, last] = std::ranges::minmax(mesh.vertices, {}, axis);
    if (first.*axis >= -slack && last.*axis <= 1 + slack) return 0;
    const float copy = std::floor(first.*axis + slack);
    return last.*axis <= copy + 1 + slack ? std::optional(copy) : std::nullopt;
}

} // namespace

const AssetSlots::TextureEntry& AssetSlots::find(const Texture* texture,
                                                 const RenderPlannerOptions& options) {
    if (texture == nullptr) {
        if (!default_texture_) {
            Image image = generate_texture(Draw{}.texture).value_or(Image{});
            default_texture_ = {add(std::move(image), true, options.max_texture_side)};
        }
        return *default_texture_;
    }
    if (const auto found = textures_.find(texture->id); found != textures_.end())
        return found->second;
    Result<Image> image = load_or_generate(options.load_texture, generate_texture, texture->source);
    Status status = naming(texture->source, image ? check_pixels(*image) : image.error());
    const std::uint32_t slot =
        status ? add(*std::move(image), texture->premultiplied, options.max_texture_side)
               : find(nullptr, options).slot;
    return textures_[texture->id] = {slot, std::move(status)};
}

std::uint32_t AssetSlots::add(Image image, bool premultiplied, std::uint32_t max_side) {
    // Premultiplying comes first, so that filtering takes no colour from clear pixels.
    if (premultiplied) premultiply(image);
    added_textures.push_back(
        {texture_count_, mipmap_levels(shrink_to_fit(std::move(image), std::max(max_side, 1U)))});
    return texture_count_++;
}

const AssetSlots::MeshEntry& AssetSlots::find(const MeshName& name,
                                              const RenderPlannerOptions& options) {
    if (const auto found = meshes_.find(name.id); found != meshes_.end()) return found->second;
    Result<MeshData> loaded = load_or_generate(options.load_mesh, generate_mesh, name.source);
    Status status = naming(name.source, loaded ? check_mesh(*loaded) : loaded.error());
    MeshData mesh =
        status ? *std::move(loaded) : generate_mesh("builtin:cube").value_or(MeshData{});
    fit_to_unit_cube(mesh);
    MeshEntry entry{
        .slot = static_cast<std::uint32_t>(meshes_.size()),
        .index_count = static_cast<std::uint32_t>(mesh.indices.size()),
        .has_colors = !mesh.colors.empty(),
        .span = {only_copy_along(mesh, &MeshVertex::u), only_copy_along(mesh, &MeshVertex::v)},
        .status = std::move(status)};
    added_meshes.push_back({entry.slot, std::move(mesh)});
    return meshes_[name.id] = std::move(entry);
}

} // namespace motes::detail
