// Any effect, mirrored, is the mirror image of itself.
#include "property/random_effect.hpp"
#include "property/seeds.hpp"
#include "support/effects.hpp"

#include <iostream>

#include <motes/effect_text.hpp>

namespace motes::test {
namespace {

struct Seen {
    std::string what;
    std::vector<double> numbers;
};

/// One of two worlds that get the same calls, but for the sign of each x.
class Side {
public:
    Side(const CompiledEffect& effect, Dice dice, float sign) : dice_(dice), sign_(sign) {
        PlayOptions options{.rotation = turn(), .scale = dice_.between(0.5F, 2), .seed = 1};
        options.modifiers.scale_forces = dice_.chance(0.3F);
        if (dice_.chance(0.3F)) options.modifiers.axis_scale = {0.5F, 1, 2};
        // A vector parameter may be a point of the world, so it is kept in the mirror's plane.
        for (const auto& [name, value] : effect.source().parameters) {
            if (value.parts.size() == 3) options.parameters.push_back({name, Vec3{0, 1, 2}});
        }
        // Both run the programs for mirrors, so that they round alike. Only one stays mirrored.
        options.modifiers.mirror = true;
        instance_ = world_.play(effect, options);
        world_.set_mirror(instance_, sign < 0);
        world_.restart(instance_);
        EXPECT_TRUE(world_.bodies().add(geometry::Sphere{point(2), 1}));
        world_.set_wind(point(2));
        world_.set_force_fields(std::array{ForceField{point(2), 4, 0.5F, 3}});
    }

    void advance() {
        if (dice_.chance(0.5F)) world_.move(instance_, {point(0.2F), turn()});
        world_.advance(dice_.between(0, 0.1F));
    }

    /// All that the host can see, with x as it is on the other side of the mirror.
    std::vector<Seen> look() {
        std::vector<Seen> seen;
        const auto add = [&](std::string what, Vec3 v, std::vector<double> more) {
            more.insert(more.begin(), {v.x * sign_, v.y, v.z});
            seen.push_back({std::move(what), std::move(more)});
        };
        for (std::size_t emitter = 0; emitter < world_.emitter_count(instance_); ++emitter) {
            for (const Particle& it : by_id(world_, instance_, emitter)) {
                const std::string name = std::to_string(emitter) + ", " + std::to_string(it.id);
                add("particle " + name, it.position,
                    {it.age, it.size, it.rotation * sign_, it.color.r, it.color.a});
                add("the velocity of " + name, it.velocity, {});
            }
        }
        Quads quads;
        const Camera camera = perspective_camera({.eye = {3 * sign_, 2, 9}}, {99, 99});
        for (const Batch& batch : world_.draw_list(camera, {.cull = false}).batches) {
            // Half a turn is lost in the rounding of a huge angle.
            const auto is_huge = [](const Billboard& it) { return std::abs(it.rotation) > 999; };
            if (batch.layout == Layout::ribbon || std::ranges::any_of(batch.billboards(), is_huge))
                continue;
            build_quads({{&batch, 1}}, camera, quads);
            for (const QuadVertex& corner : quads.vertices) {
                // A record that overflows is blank, and rounding decides which ones do.
                const bool is_vast = !(length(corner.position) < 1e18F);
                add("a corner", is_vast ? Vec3{} : corner.position, {corner.u, corner.v});
            }
        }
        for (const auto all : {world_.births(), world_.hits(), world_.deaths()}) {
            // The order of those at one time depends on their coordinates.
            std::vector events(all.begin(), all.end());
            std::ranges::sort(events, {}, [](const ParticleEvent& it) {
                return std::tie(it.time, it.emitter, it.particle_id, it.point.y);
            });
            for (const ParticleEvent& it : events) add("an event", it.point, {it.time, it.size});
        }
        return seen;
    }

private:
    Vec3 point(float reach) {
        const auto part = [&] { return dice_.between(-reach, reach); };
        return {part() * sign_, part(), part()};
    }

    Quat turn() {
        const Vec3 axis = point(0.5F);
        return {axis.x * sign_, axis.y * sign_, axis.z * sign_, 1};
    }

    Dice dice_;
    float sign_;
    World world_ = *World::create({.step_rate = 20, .max_particles = 400});
    Instance instance_;
};

/// What is anchored in the world is not mirrored. Random colliders give way to lopsided ones, as a
/// particle at the very middle of one leaves it on the same side in both worlds.
CompiledEffect mirrorable_effect(Dice& dice) {
    EffectText whole = *EffectText::parse(random_effect(dice).text);
    const EffectText colliders = *EffectText::parse(R"({"all": [
        {"type": "plane", "point": [0, -2, 0], "normal": [0.2, 1, 0]},
        {"type": "box", "center": [1.7, 1.1, 0.3], "rotation": 25, "axis": [1, 2, 3]},
        {"type": "capsule", "from": [-2, 2, 0], "to": [-1, 3, 1], "radius": 0.3}]})");
    EXPECT_TRUE(whole.set("colliders", *colliders.root().find("all")));
    std::string text = whole.text();
    constexpr std::string_view anchored = R"("anchor": "world")";
    for (std::size_t at = 0; (at = text.find(anchored)) != std::string::npos;)
        text.replace(at, anchored.size(), R"("anchor": "birth")");
    const std::optional<Seeds> seeds = chosen_seeds();
    if (seeds && seeds->first == seeds->last) std::cout << text << '\n';
    return *read_random_effect(text);
}

// The two sides differ by rounding. Beyond the usual seeds, about one effect in 150 amplifies that
// and fails: by a scale of 0, by a vast angle, or by births so close that they swap their ids.
TEST(AnyEffect, IsItsOwnMirrorImageWhenMirrored) {
    for_each_seed(60, [](Dice& dice) {
        const CompiledEffect effect = mirrorable_effect(dice);
        Side plain(effect, dice, 1);
        Side mirrored(effect, dice, -1);
        for (int frame = 0; frame < 16; ++frame) {
            plain.advance();
            mirrored.advance();
            const std::vector<Seen> wanted = plain.look();
            const std::vector<Seen> got = mirrored.look();
            ASSERT_EQ(got.size(), wanted.size()) << "in frame " << frame;
            for (std::size_t i = 0; i < got.size(); ++i) {
                const auto is_close = [](double a, double b) {
                    return std::abs(a - b) <= 2e-3 * (1 + std::abs(b));
                };
                ASSERT_TRUE(std::ranges::equal(got[i].numbers, wanted[i].numbers, is_close))
                    << got[i].what << " in frame " << frame << ": "
                    << testing::PrintToString(got[i].numbers) << ", and not "
                    << testing::PrintToString(wanted[i].numbers);
            }
        }
    });
}

} // namespace
} // namespace motes::test
