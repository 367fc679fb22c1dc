#include "allocation/heap.hpp"
#include "support/battle.hpp"
#include "support/dice.hpp"

#include <array>

namespace motes::test {
namespace {

/// To keep it quick, the world takes two steps a second and has a few hundred particles.
constexpr int steps_a_second = 2;

/// An effect that no earlier edition is equal to, with textures that none has used.
CompiledEffect edition(int number) {
    const std::string mark = std::to_string(number);
    constexpr std::array looks{R"("order": "depth")", R"("type": "trail")", R"("type": "ribbon")",
                               R"("facing": "velocity")"};
    return effect_of(R"("duration": 12, "emit": {"rate": 2, "bursts": [{"count": 6}]},
        "start": {"life": {"min": 1, "max": 4}, "speed": 3, "spread": 180}, "report": {"death": true},
        "update": ["gravity", {"type": "collide", "report": true}, )" +
                     std::string(number % 3 == 0 ? R"("contacts")" : R"("drag")") + R"(],
        "on": [{"event": "death", "spawn": "1"}], "draw": {"texture": ")" +
                     mark + R"(.png", )" + looks[number % looks.size()] + R"(}},
        {"start": {"life": 1.5}, "update": [{"type": "callback", "name": "tint"}])");
}

/// A game in which all that a world holds keeps being replaced. Its hours are much alike, so that
/// the early ones have its fullest moments.
class EndlessGame {
public:
    EndlessGame() {
        world_.set_callback("tint", for_each_particle([](ChunkParticle& it) { it.color.r = 0; }));
    }

    void play_a_second() {
        if (seconds_++ % 3600 == 0) dice_ = Dice(1);
        if (seconds_ % 300 == 0) replace_an_effect();
        if (dice_.chance(0.5F)) replace_an_instance();
        if (dice_.chance(0.5F)) replace_a_body();
        world_.move_to(dice_.among(instances_), point());
        (void)world_.bodies().move_to(dice_.among(bodies_), point());
        if (seconds_ % 7 == 0) world_.add_particles(dice_.among(instances_), 1, grains_);
        if (seconds_ % 60 == 0) save();
        if (seconds_ % 600 == 5) roll_back();
        world_.advance(seconds_ % 2 == 0 ? 0.875 : 1.125);
        events += world_.hits().size() + world_.deaths().size();
        ended += world_.ended().size();
        batches += world_.draw_list(camera_).batches.size();
    }

    [[nodiscard]] double hours() const {
        return static_cast<double>(world_.step_count()) / (3600 * steps_a_second);
    }

    std::size_t events = 0;
    std::size_t ended = 0;
    std::size_t batches = 0;
    std::size_t rollbacks = 0;

private:
    Vec3 point() { return {dice_.between(-4, 4), dice_.between(-4, 4), dice_.between(-4, 4)}; }

    void replace_an_effect() {
        CompiledEffect& old = effects_[dice_.below(effects_.size())];
        const CompiledEffect fresh = edition(seconds_ / 300 + 2);
        if (dice_.chance(0.5F)) {
            EXPECT_TRUE(world_.swap_effect(old, fresh));
        }
        old = fresh;
    }

    void replace_an_instance() {
        Instance& old = instances_[dice_.below(instances_.size())];
        (world_.*dice_.one_of({&World::stop, &World::kill, &World::kill}))(old);
        const CompiledEffect& effect = dice_.among(effects_);
        old = world_.play(effect, {.position = point(), .seed = seconds_ % 3600});
    }

    void replace_a_body() {
        Body& old = bodies_[dice_.below(bodies_.size())];
        (void)world_.bodies().remove(old);
        old = *world_.bodies().add(dice_.among(forms_), {.position = point()});
    }

    void save() {
        EXPECT_TRUE(world_.save(snapshot_));
        bodies_then_ = bodies_;
    }

    /// It is refused if an instance of an effect that was dropped has ended since the save.
    void roll_back() {
        if (!world_.restore(snapshot_, effects_)) return;
        bodies_ = bodies_then_;
        ++rollbacks;
    }

    World world_ = *World::create({.step_rate = steps_a_second, .max_frame_seconds = 2});
    Dice dice_{1};
    int seconds_ = 0;
    std::array<CompiledEffect, 3> effects_{edition(0), edition(1), edition(2)};
    std::array<Geometry, 5> forms_{
        geometry::Plane{{0, -9, 0}}, geometry::Sphere{}, geometry::Box{},
        geometry::HeightField{2, 2, {0, 1, 0, 1}, 3, 3},
        geometry::TriangleMesh{{{0, 0, 0}, {3, 0, 0}, {0, 0, 3}}, {0, 1, 2}}};
    std::array<Instance, 8> instances_{};
    std::array<Body, 24> bodies_{};
    std::array<Body, 24> bodies_then_{};
    std::array<NewParticle, 3> grains_{};
    std::vector<std::byte> snapshot_;
    Camera camera_ = perspective_camera({}, {640, 480});
};

TEST(Soak, ADayOfComingAndGoingHasFlatMemory) {
    const std::size_t at_start = heap::live_bytes();
    std::array<std::size_t, 25> most_bytes{}; // By hour. Rollbacks cost the world some of its time.
    EndlessGame game;
    for (std::size_t& most : most_bytes) {
        for (int second = 0; second < 3600; ++second) {
            game.play_a_second();
            most = std::max(most, heap::live_bytes() - at_start);
        }
    }
    // A leak of one byte for each instance that is played would be more than this allows.
    const auto peak = [](std::span<std::size_t> hours) { return std::ranges::max(hours); };
    EXPECT_LT(peak(most_bytes), peak(std::span(most_bytes).first(12)) + 12'000)
        << testing::PrintToString(most_bytes);
    EXPECT_GT(most_bytes[0], 100'000U);
    EXPECT_GT(game.hours(), 24);
    EXPECT_GT(game.ended, 40'000U);
    EXPECT_GT(game.events, 500'000U);
    EXPECT_GT(game.batches, 100'000U);
    EXPECT_GT(game.rollbacks, 100U);
    RecordProperty("bytes_by_hour", testing::PrintToString(most_bytes));
}

} // namespace
} // namespace motes::test
