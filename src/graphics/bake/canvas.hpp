#pragma once

#include <motes/take.hpp>

#include <memory>

namespace motes::bake {

/// What a shot is drawn with.
struct RenderSettings {
    Camera camera{};
    Color background{};
    std::optional<PostOptions> passes{}; ///< With none, it draws straight into the picture.
    Vec3 velocity{};                     ///< Of the camera.
    Renderer renderer = Renderer::gl;
};

/// A picture with no window, its renderer and its passes, in one graphics API.
class Canvas {
public:
    virtual ~Canvas() = default;

    /// Replaces the picture. `dt` is the seconds since the last one, for afterimages.
    virtual Status draw(const DrawList& list, const Camera& camera, const RenderSettings& settings,
                        double dt) = 0;

    /// The picture that was just drawn, as `gl::Offscreen` gives it.
    virtual Result<Image> read() = 0;
    virtual Result<std::vector<float>> read_premultiplied() = 0;
};

/// Makes canvases of one size, each with afterimages of its own.
struct OffscreenRenderer {
    std::function<Result<std::unique_ptr<Canvas>>()> make_canvas{};
    std::shared_ptr<Gpu> gpu{};     ///< If one was asked for, and there is one.
    std::vector<Error> fallbacks{}; ///< Why there is none, or else those of the last shot drawn.

    static Result<OffscreenRenderer> create(Renderer renderer, Viewport size, bool half_float,
                                            Backend backend);
};

} // namespace motes::bake
