#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

// C++17, since Irrlicht's headers do not compile as C++20.
namespace motes::bench {

struct Setup {
    std::size_t live = 0;      ///< In the steady state.
    std::string simd = "best"; ///< The target that motes runs on.
};

/// What a contender holds after a frame with draw data. It shows that the work was done.
struct Census {
    std::size_t live = 0;
    std::optional<double> mean{}; ///< Of what its scene checks. Nothing if it does not simulate.
    std::uint64_t hash = 0;       ///< Of the world, for a scene that also runs on threads.
};

/// What a contender adds to its row of the report.
struct Remarks {
    std::string subject{}; ///< What it ran, where its label cannot say.
    std::string reason{};  ///< Why it may cost many times as much as the fountain.
};

/// One way of running a scene.
class Contender {
public:
    virtual ~Contender() = default;

    /// Takes one frame of about 1/60 s, and if asked makes the data that a renderer needs.
    virtual void frame(bool draw) = 0;

    [[nodiscard]] virtual Census census() const = 0;

    /// The live count, where that wanders from frame to frame.
    [[nodiscard]] virtual std::optional<std::size_t> live_now() const { return std::nullopt; }

    [[nodiscard]] virtual Remarks remarks() const { return {}; }
};

// Each throws std::runtime_error if it cannot start, and gives null if this machine cannot run it.
std::unique_ptr<Contender> make_motes(const Setup& setup);
std::unique_ptr<Contender> make_motes_avx2(const Setup& setup);
std::unique_ptr<Contender> make_motes_alpha(const Setup& setup);
std::unique_ptr<Contender> make_motes_sorted(const Setup& setup);
std::unique_ptr<Contender> make_radix_sort(const Setup& setup);
std::unique_ptr<Contender> make_comparison_sort(const Setup& setup);
std::unique_ptr<Contender> make_motes_streaks(const Setup& setup);
std::unique_ptr<Contender> make_motes_between_steps(const Setup& setup);
std::unique_ptr<Contender> make_motes_in_fifties(const Setup& setup);
std::unique_ptr<Contender> make_motes_in_fives(const Setup& setup);
std::unique_ptr<Contender> make_empty_instances(const Setup& setup);
std::unique_ptr<Contender> make_paused_instances(const Setup& setup);
std::unique_ptr<Contender> make_osg_particle(const Setup& setup);
std::unique_ptr<Contender> make_irrlicht(const Setup& setup);
std::unique_ptr<Contender> make_pool(const Setup& setup);
std::unique_ptr<Contender> make_tuned_pool(const Setup& setup);
std::unique_ptr<Contender> make_fused_loop(const Setup& setup);
std::unique_ptr<Contender> make_fused_loop_non_temporal(const Setup& setup);
std::unique_ptr<Contender> make_streaming_limit(const Setup& setup);
std::unique_ptr<Contender> make_streaming_limit_non_temporal(const Setup& setup);
std::unique_ptr<Contender> make_two_pass_limit(const Setup& setup);
std::unique_ptr<Contender> make_motes_discs(const Setup& setup);
std::unique_ptr<Contender> make_chipmunk(const Setup& setup);
std::unique_ptr<Contender> make_motes_bullets(const Setup& setup);
std::unique_ptr<Contender> make_bullet(const Setup& setup);
std::unique_ptr<Contender> make_battle(const Setup& setup);

/// Of the bullets that either engine finds a hit for.
struct Agreement {
    std::size_t same = 0;
    std::size_t theirs_wrong = 0; ///< By a plain test of every box, in doubles.
    std::size_t ours_wrong = 0;
};

Agreement compare_hits_with_bullet(const Setup& setup);

} // namespace motes::bench
