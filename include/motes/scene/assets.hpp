#pragma once

#include <motes/compiled_effect.hpp>
#include <motes/mesh_file.hpp>
#include <motes/result.hpp>
#include <motes/texture.hpp>

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace motes::scene {

/// A mesh file that is ready to draw.
struct Model {
    struct Part {
        MeshName mesh{};
        /// The side of the cube that the renderer fits the mesh to, in the model's units.
        float size = 1;
        const Texture* texture = nullptr;
        Color color{};
        bool glows = false; ///< The part is drawn unlit.
    };

    std::vector<Part> parts{};
    Bounds bounds{};
};

/// Loads each file once. References that it gives last as long as the `Assets` do.
///
/// A call always gives something that can be used. If a file is missing or broken that is a
/// stand-in, and `status` says what went wrong. A `Stage` checks that before each step.
class Assets {
public:
    /// Names are paths from this folder, in UTF-8, or "builtin:NAME" for textures and models.
    explicit Assets(std::string folder = ".") : folder_(std::move(folder)) {}

    Assets(const Assets&) = delete;
    Assets& operator=(const Assets&) = delete;

    /// An image file, or a built-in texture.
    const Texture& texture(std::string_view name);

    /// An OBJ, glTF or FBX file, with its textures.
    const Model& model(std::string_view name);

    /// An effect file, with the textures and meshes that it draws.
    const CompiledEffect& effect(std::string_view name);

    /// A texture that code paints. It is painted when it is first drawn, and so never in a game
    /// that is not shown.
    const Texture& texture(std::string_view name, std::function<Image()> paint);

    /// A model that code builds, if there is none of this name yet.
    const Model& model(std::string_view name, const std::function<ModelData()>& build);

    /// The first failure to load an asset. It names the file.
    [[nodiscard]] Status status() const { return status_; }

    /// For a renderer: the image that a `Texture::source` names.
    [[nodiscard]] Result<Image> image_of(std::string_view source) const;

    /// For a renderer: the mesh that a `MeshName::source` names.
    [[nodiscard]] Result<MeshData> mesh_of(std::string_view source) const;

private:
    template <class Asset>
    using Cache = std::map<std::string, Asset, std::less<>>;

    struct Painted {
        Texture texture;
        std::function<Image()> paint;
    };

    [[nodiscard]] std::string source_of(std::string_view name) const;
    Result<const Texture*> open_texture(const std::string& source);
    const Texture& texture_or_white(const std::string& source);
    const Texture& add_texture(const std::string& source, std::function<Image()> paint);
    const Model& add_model(const std::string& source, Result<ModelData> data);
    const Texture& texture_of(const ModelData::Part& part, const std::string& name);
    void fail(const Error& error);

    std::string folder_;
    Cache<Painted> textures_;
    Cache<MeshData> meshes_;
    Cache<Model> models_;
    Cache<CompiledEffect> effects_;
    Status status_;
};

} // namespace motes::scene
