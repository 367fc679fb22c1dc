#pragma once

#include "bake/rehearsal.hpp"

#include <motes/gl.hpp>
#include <motes/gl_offscreen.hpp>
#include <motes/gl_post.hpp>

#include <optional>

namespace motes::bake {

/// Says what is wrong with a take or a shot that cannot be drawn.
Status check_shot(const Take& take, const Shot& shot);

/// How long afterimages take to fade out of sight.
[[nodiscard]] double afterimage_run_in(const gl::PostOptions& passes);

/// A context with a picture, and a renderer in it.
struct Studio {
    gl::Offscreen screen;
    gl::Renderer renderer;
    std::shared_ptr<Gpu> gpu{};     ///< If one was asked for, and there is one.
    std::vector<Error> fallbacks{}; ///< Why there is none, or else those of the last film drawn.

    static Result<Studio> create(Viewport size, bool half_float, Backend backend);
};

/// What a film draws with.
struct Lens {
    Camera camera{};
    Color background{};
    std::optional<gl::PostOptions> passes{}; ///< With none, it draws straight into the picture.
    Vec3 velocity{};                         ///< Of the camera.
};

/// Draws moments of a rehearsal, in rising order. It must end before its studio does.
class Film {
public:
    static Result<Film> create(Studio& studio, Rehearsal rehearsal, const Lens& lens);

    /// Leaves that moment in the studio's picture.
    Status expose(double seconds);

    /// Goes past a moment. Later ones come out the same as if it had been exposed.
    Status skip(double seconds);

private:
    Film(Studio& studio, Rehearsal rehearsal, const Lens& lens, std::optional<gl::Post> post);

    [[nodiscard]] bool has_afterimages() const;
    Status draw(double seconds);

    Studio* studio_;
    Rehearsal rehearsal_;
    Lens lens_;
    std::optional<gl::Post> post_;
    std::optional<double> last_drawn_;
};

} // namespace motes::bake
