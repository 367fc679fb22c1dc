#pragma once

#include "play/entry.hpp"
#include "play/navigation.hpp"

#include <motes/world.hpp>

#include <cstddef>
#include <vector>

namespace motes::cli {

/// What `motes play` shows and does, apart from its window: the effects, the one that is playing,
/// its emitter and the view.
class Player {
public:
    /// With a GPU, the effects run there.
    Player(std::vector<Entry> entries, std::uint64_t seed, Viewport viewport,
           std::shared_ptr<Gpu> gpu);

    /// Lets time pass, unless paused. An effect that has ended starts again after a short rest.
    void advance(double dt);

    /// Pauses, and takes one step.
    void step();

    /// Starts the effect again where the emitter is.
    void restart();

    /// Plays another entry from the origin, and frames it. The index wraps round.
    void select(std::ptrdiff_t index);

    /// Follows the entry's files. Returns true if it started a new version.
    bool refresh();

    /// Fits the view to the whole effect, where the emitter is.
    void frame();

    /// Takes the emitter there in the next frame, and ends its looping.
    void move_emitter(glm::vec3 position);

    void set_looping(bool looping);
    void set_parameter(const NamedValue& parameter);

    [[nodiscard]] DrawList draw_list(const Camera& camera) {
        return world_.draw_list(camera, {.compact = true});
    }
    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    [[nodiscard]] const Entry& entry() const { return entries_[index_]; }
    [[nodiscard]] std::ptrdiff_t index() const { return index_; }
    [[nodiscard]] Counts counts() const { return world_.counts(instance_); }
    [[nodiscard]] bool has_gpu() const { return gpu_ != nullptr; }
    [[nodiscard]] const std::vector<Error>& fallbacks() const { return fallbacks_; }
    /// Why the world has room for only a few particles, if it has.
    [[nodiscard]] const std::optional<Error>& unbounded() const { return unbounded_; }
    [[nodiscard]] double age() const { return age_; }
    /// All the time that has passed, in any effect. It stands still in a pause.
    [[nodiscard]] double clock() const { return clock_; }
    [[nodiscard]] bool is_looping() const { return motion_.loop != Vec3{}; }
    [[nodiscard]] glm::vec3 emitter() const {
        return home_ + to_glm(motion_.position_at(motion_time_));
    }

    View view;
    Viewport viewport; ///< In the units of the mouse.
    bool paused = false;
    float speed = 1;

private:
    [[nodiscard]] bake::Take take() const;
    void run(double dt);
    void limit_particles(std::optional<Error> unbounded);

    std::vector<Entry> entries_;
    std::ptrdiff_t index_ = 0;
    std::uint64_t seed_;
    std::shared_ptr<Gpu> gpu_;
    std::vector<Error> fallbacks_; ///< As of the last moment at which it was playing.
    std::optional<Error> unbounded_;
    World world_;
    Instance instance_;
    glm::vec3 home_{0}; ///< Where the motion starts.
    bake::Motion motion_;
    double motion_time_ = 0;
    double clock_ = 0;
    double age_ = 0;
    double rest_ = 0; ///< Since the instance ended.
};

} // namespace motes::cli
