#pragma once

#include <motes/draw_list.hpp>
#include <motes/scene/assets.hpp>
#include <motes/scene/batcher.hpp>
#include <motes/scene/math.hpp>

#include <cstdint>
#include <functional>
#include <vector>

namespace motes::scene {

/// A texture, or a part of one.
struct Picture {
    Picture(const Texture& whole, TextureRect part = {}) : texture(&whole), frame(part) {}

    /// A cell of a grid, counted in rows from the top left.
    [[nodiscard]] static Picture cell(const Texture& grid, int index, int columns, int rows = 1);

    const Texture* texture;
    TextureRect frame;
};

/// How a sprite is drawn.
struct SpriteStyle {
    Vec2 size{1, 1};
    float degrees = 0; ///< Anticlockwise.
    Color color{};
    Blend blend = blend::alpha;
    /// Lower layers are drawn first, and the particles between -1 and 0. In one layer the farthest
    /// come first, and those as far as each other are grouped by texture and blend.
    int layer = 0;
};

enum class Shading : std::uint8_t {
    unlit,   ///< The model's own colours.
    lambert, ///< Matt, under the directional and the ambient light.
    phong,   ///< Under the directional and the ambient light, with a highlight.
    sprite,  ///< Unlit and blended by its alpha, in layer -1. It hides nothing.
};

/// How a model is drawn.
struct Surface {
    Shading shading = Shading::lambert;
    Color color{};         ///< Multiplies the model's own colours.
    float specular = 0.6F; ///< The strength of the highlight of `Shading::phong`.
    float shininess = 24;  ///< The exponent of the highlight of `Shading::phong`.
};

/// The six faces of a skybox, in the form that `Canvas::skybox` takes: -x, +x and -y above +y, -z
/// and +z. `color_toward` is given unit vectors.
[[nodiscard]] Image paint_skybox(std::uint32_t face_side,
                                 const std::function<Color(Vec3)>& color_toward);

/// Takes what there is to see in the world in one frame, in any order, and gives draw lists. What
/// it is given must last until those are drawn.
class Canvas {
public:
    /// Empties the canvas, for a frame that this camera sees.
    void start(const Camera& camera);

    /// Adds a rectangle that faces the camera.
    void sprite(const Picture& picture, Vec3 at, const SpriteStyle& style);

    /// Adds a model. All the models that share a part and a shading are one draw call.
    void model(const Model& model, const Transform& transform, const Surface& surface = {});

    /// Adds a cube that is 1,000 units wide at a scale of 1, and is drawn behind all else. Larger
    /// ones are drawn first, and show through where smaller ones are clear.
    void skybox(const Texture& faces, const Transform& transform);

    /// A frame's draw lists, in the order in which to draw them.
    struct Lists {
        DrawList sky{};     ///< Drawn with no depth test.
        DrawList solid{};   ///< Its depth hides and softens what is `blended`.
        DrawList blended{}; ///< Sprites and particles.
    };

    /// The lists of all that was added, with the particles. Valid until the next `start`.
    [[nodiscard]] Lists finish(const DrawList& particles);

private:
    struct Item {
        Batch style;
        Sprite record;
        int layer = 0;
        float distance = 0;
        std::size_t order = 0; ///< In which it came.
    };

    struct Pass {
        std::vector<Item> items;
        Batcher batcher;
    };

    [[nodiscard]] float depth_of(Vec3 point) const;
    static DrawList finish(Pass& pass, const DrawList& particles);

    Camera camera_;
    Pass sky_;
    Pass solid_;
    Pass blended_;
};

} // namespace motes::scene
