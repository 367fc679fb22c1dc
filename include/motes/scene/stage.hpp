#pragma once

#include <motes/scene/canvas.hpp>
#include <motes/scene/input.hpp>
#include <motes/scene/overlay.hpp>
#include <motes/scene/scene.hpp>

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>

namespace motes::scene {

/// All that there is to draw, as plain data.
struct Frame {
    Camera camera{};
    Canvas::Lists world{};
    Camera overlay_camera{};
    DrawList overlay{};
};

/// Plays one scene after another, in fixed steps. It needs no window and no OpenGL, so a test can
/// play a whole game through it.
class Stage {
public:
    /// The assets must outlive the stage, and the first scene must not be null.
    Stage(Assets& assets, std::unique_ptr<Scene> first);

    /// What the next step will see.
    Input input;

    /// Called before each step, to play in place of a person.
    std::function<void(Input&)> bot;

    /// No step is taken past this many.
    std::uint64_t step_limit = std::numeric_limits<std::uint64_t>::max();

    /// Takes one step, unless the stage `is_over`.
    void step();

    /// Lets time pass, and takes the steps that fall due. What a frame has beyond a quarter of a
    /// second is skipped; one that is negative or not finite counts as 0.
    void advance(double seconds);

    /// The last step's picture, for a window of this size. Valid until the next call or step.
    [[nodiscard]] Frame frame(Viewport pixels);

    [[nodiscard]] Scene& scene() const { return *scene_; }
    [[nodiscard]] Assets& assets() const { return assets_; }

    /// The steps taken in all the stage's scenes.
    [[nodiscard]] std::uint64_t steps() const { return steps_; }

    /// The most particles that were live at once, in any of the stage's scenes.
    [[nodiscard]] std::uint64_t peak_particles() const { return peak_particles_; }

    /// The first failure of the assets or of a scene.
    [[nodiscard]] Status status() const;

    /// Whether the stage has failed, or has reached its `step_limit`.
    [[nodiscard]] bool is_over() const { return steps_ >= step_limit || !status(); }

private:
    Assets& assets_;
    std::unique_ptr<Scene> scene_;
    Canvas canvas_;
    Overlay overlay_;
    double steps_due_ = 0;
    std::uint64_t steps_ = 0;
    std::uint64_t peak_particles_ = 0;
};

} // namespace motes::scene
