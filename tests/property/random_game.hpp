#pragma once

#include "support/dice.hpp"

#include <motes/world.hpp>

#include <array>
#include <limits>
#include <set>
#include <string_view>
#include <vector>

namespace motes::test {

inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
inline constexpr float infinity = std::numeric_limits<float>::infinity();

/// One call on a world, and a digest of all that a game could see after it.
struct Turn {
    std::string_view call;
    std::uint64_t state = 0;   ///< The world's hash and counts.
    std::uint64_t outcome = 0; ///< What the call gave: events, records, bytes and the like.

    bool operator==(const Turn&) const = default;
};

/// A game that makes random calls on a world, with stale handles and bad numbers among them. A
/// test fails if anything that comes out is not finite, if the counts do not add up, or if a call
/// that only reads or is refused changes the world. A copy goes on with the same calls.
class RandomGame {
public:
    RandomGame(Dice dice, std::vector<CompiledEffect> effects);

    /// Gives the world the callbacks and the sweeper that the game has now.
    void attach(World& world);

    std::vector<Turn> take_turns(std::size_t count);

    /// What it has met: kinds of records and events, fates of particles, and rarer successes.
    [[nodiscard]] const std::set<std::string_view>& coverage() const { return coverage_; }

private:
    /// False if the world must be as it was.
    using Call = bool (RandomGame::*)();
    struct Choice {
        std::string_view name;
        Call call;
        std::size_t weight;
    };
    const Choice& choose();

    bool play();
    bool play_many();
    bool advance();
    bool end();
    bool move();
    bool tune();
    bool arrange();
    bool budget();
    bool modify();
    bool shift_origin();
    bool add_particles();
    bool change_particles();
    bool add_body();
    bool change_body();
    bool switch_hooks();
    bool save();
    bool restore();
    bool seek();
    bool swap();
    bool draw();
    bool inspect();
    bool query_bodies();

    float number(float low, float high);
    Vec3 point(float reach);
    Transform pose();
    Geometry geometry();
    NewParticle particle();
    Camera camera();
    Instance instance();
    const CompiledEffect& effect() { return dice_.among(effects_); }

    static std::uint64_t mixed(std::uint64_t digest, std::uint64_t word);
    static std::uint64_t digest_of(const void* data, std::size_t bytes);
    void note(std::uint64_t word);
    void note_finite(std::string_view what, std::initializer_list<double> numbers);
    void note_finite(std::string_view what, std::initializer_list<Vec3> vectors);
    void note(const std::vector<Particle>& particles);
    void note(const Batch& batch);
    void note_events();
    std::uint64_t checked_state();

    World* world_ = nullptr;
    Dice dice_;
    float extreme_share_; ///< The share of numbers that are extreme, or not finite.
    std::vector<CompiledEffect> effects_;
    std::vector<Instance> instances_{Instance{}}; ///< All that there have been.
    std::vector<Body> bodies_{Body{}};
    std::array<std::vector<std::byte>, 2> snapshots_; ///< Of the world, and of an instance.
    bool has_callbacks_ = true;
    bool has_sweeper_ = false;
    std::uint64_t outcome_ = 0;
    std::set<std::string_view> coverage_;
};

} // namespace motes::test
