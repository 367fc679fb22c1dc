#pragma once

#include <motes/render_plan.hpp>

#include <array>
#include <unordered_map>

namespace motes::detail {

/// Along u and along v: the one copy of a repeating texture that a shape's coordinates stay within,
/// or nothing if they tile. Copy 0 is from 0 to 1.
using TextureSpan = std::array<std::optional<float>, 2>;

/// Loads each texture and mesh once, makes it ready to upload, and gives it a slot.
class AssetSlots {
public:
    struct TextureEntry {
        std::uint32_t slot = 0; ///< That of the default texture, if it did not load.
        Status status{};
    };

    struct MeshEntry {
        std::uint32_t slot = 0; ///< That of a cube, if it did not load.
        std::uint32_t index_count = 0;
        bool has_colors = false;
        TextureSpan span{};
        Status status{};
    };

    /// Null is the default texture. The entry lasts as long as this does.
    const TextureEntry& find(const Texture* texture, const RenderPlannerOptions& options);
    const MeshEntry& find(const MeshName& name, const RenderPlannerOptions& options);

    std::vector<NewTexture> added_textures; ///< For the renderer to upload.
    std::vector<NewMesh> added_meshes;

private:
    std::uint32_t add(Image image, bool premultiplied, std::uint32_t max_side);

    std::unordered_map<std::uint64_t, TextureEntry> textures_;
    std::optional<TextureEntry> default_texture_;
    std::uint32_t texture_count_ = 0;
    std::unordered_map<std::uint64_t, MeshEntry> meshes_;
};

} // namespace motes::detail
