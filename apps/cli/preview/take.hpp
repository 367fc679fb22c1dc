#pragma once

#include <motes/world.hpp>

#include <glm/vec3.hpp>

namespace motes::cli {

/// The path of an instance from the origin: a straight line, a figure of eight, or neither.
struct Motion {
    glm::vec3 velocity{0};
    glm::vec3 loop{0}; ///< The figure's reach along each axis.

    [[nodiscard]] glm::vec3 position_at(double seconds) const;
};

/// All that decides how one playing of an effect goes.
struct Take {
    CompiledEffect effect;
    PlayOptions options{};
    Motion motion{};
};

/// True if the effect emits by distance, and so shows little or nothing while it stands still.
[[nodiscard]] bool needs_motion(const Effect& effect);

/// A figure of eight that suits the size of the effect's particles.
[[nodiscard]] Motion looping_motion(const Take& take);

/// Plays a take in a world of its own, as fast as it can.
class Rehearsal {
public:
    explicit Rehearsal(const Take& take);

    /// Goes on to this many seconds after the start, or until the instance ends.
    void run_to(double seconds);

    [[nodiscard]] DrawList draw_list(const Camera& camera = {}) { return world_.draw_list(camera); }
    [[nodiscard]] bool has_ended() const { return !world_.is_playing(instance_); }

    /// The live particles of each step so far, summed: a measure of the work done.
    [[nodiscard]] std::uint64_t work() const { return work_; }

private:
    World world_;
    Instance instance_;
    Motion motion_;
    double seconds_ = 0;
    std::uint64_t work_ = 0;
};

} // namespace motes::cli
