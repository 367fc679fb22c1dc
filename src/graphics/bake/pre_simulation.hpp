#pragma once

#include <motes/take.hpp>

#include <functional>
#include <optional>
#include <vector>

namespace motes::bake {

inline constexpr double latest_time = 24 * 60 * 60; ///< That a picture may be asked for.

/// Asked often during long work. Once it has said false it always does, and the work is cut short.
/// An empty one never does.
using ShouldContinue = std::function<bool()>;

/// Plays a take again and again with one seed, each playing over the tail of those before. Once the
/// first has ended, each period is exactly the last.
struct Replay {
    double step_rate = 60;
    std::uint64_t period_steps = 1;
    bool stop = false; ///< Each playing emits for only one period.
};

/// Plays a take in a world of its own, as fast as it can.
class PreSimulation {
public:
    /// With no GPU it plays on the CPU, whatever the take asks for.
    explicit PreSimulation(Take take, ShouldContinue should_continue = {},
                           std::optional<Replay> replay = {}, std::shared_ptr<Gpu> gpu = {});

    /// Goes on to this many seconds after the start, or until the take ends. A replay goes to the
    /// nearest whole step.
    void run_to(double seconds);

    [[nodiscard]] DrawList draw_list(const Camera& camera) {
        return world_.draw_list(camera, {.compact = true});
    }
    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] double seconds() const { return seconds_; }
    [[nodiscard]] bool was_cancelled() const { return cancelled_; }

    /// As of the last step of the latest playing.
    [[nodiscard]] const std::vector<Error>& fallbacks() const { return fallbacks_; }

    /// Of the first playing.
    [[nodiscard]] Instance instance() const { return first_; }
    [[nodiscard]] bool has_ended() const { return !world_.is_playing(first_); }

    /// The live particles of each step so far, summed: a measure of the work done.
    [[nodiscard]] std::uint64_t work() const { return work_; }

    /// Goes on for this long, and gives the mean of the live particles.
    [[nodiscard]] double mean_live_over(double seconds);

private:
    struct Playing {
        Instance instance;
        double start = 0;
    };

    void advance_to(double seconds);
    void play_again();

    Take take_;
    ShouldContinue go_on_;
    std::optional<Replay> replay_;
    World world_;
    Instance first_;
    std::vector<Playing> playings_;
    std::vector<Error> fallbacks_;
    double seconds_ = 0;
    std::uint64_t work_ = 0;
    bool cancelled_ = false;
};

} // namespace motes::bake
