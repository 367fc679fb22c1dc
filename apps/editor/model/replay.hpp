#pragma once

#include <motes/world.hpp>

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace motes::editor {

/// Its name, or else its index. An entry with an `effect` has one for all of that effect's
/// emitters.
[[nodiscard]] std::string entry_name(const Effect& effect, std::size_t entry);

inline constexpr int frame_rate = 60; ///< A frame of the timeline is one step of the world.

/// All that decides what each frame holds.
struct ReplaySettings {
    CompiledEffect effect;
    std::uint64_t seed = 1;
    std::function<Vec3(double seconds)> path{}; ///< Of the instance. With none it stands still.
    std::uint32_t max_particles = WorldSettings{}.max_particles;
    std::shared_ptr<Gpu> gpu{}; ///< With one, it plays there.
    Jobs jobs{};
};

/// One playing of an effect, which can be at any frame. The simulation repeats exactly, so going
/// back is playing again from the start.
class Replay {
public:
    explicit Replay(ReplaySettings settings);

    /// Goes toward a frame, and a share of the next for drawing. Stops short, and returns false,
    /// once it has worked for `budget_seconds`; another call goes on from there.
    bool seek(double frame, double budget_seconds);

    void step();

    [[nodiscard]] int frame() const { return frame_; }
    [[nodiscard]] const ReplaySettings& settings() const { return settings_; }
    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] Instance instance() const { return instance_; }

    /// The emitters that an entry of the effect's `emitters` stands for, as the world counts them.
    [[nodiscard]] std::span<const std::size_t> emitters_of(std::size_t entry) const;

    /// The live particles of those.
    [[nodiscard]] std::uint64_t live_in(std::size_t entry) const;

private:
    void rewind();
    void move_to_frame(double frame);

    ReplaySettings settings_;
    std::vector<std::vector<std::size_t>> emitters_; ///< Of each entry.
    World world_;
    Instance instance_;
    int frame_ = 0;
    double share_ = 0; ///< Of the next step, that has passed.
};

} // namespace motes::editor
