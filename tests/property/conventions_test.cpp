#include "property/random_effect.hpp"
#include "property/seeds.hpp"
#include "support/conventions.hpp"
#include "support/effects.hpp"

#include <motes/presets.hpp>

// A game is played in an effect's own conventions and in a host's. With a unit that is a power of 2
// no conversion rounds, so all must be equal to the bit.
namespace motes::test {
namespace {

struct Played {
    std::uint64_t hash = 0;
    std::vector<Particle> particles;
    std::vector<ParticleEvent> events;
    std::vector<std::array<float, 4>> drawn;
};

Vec3 any_point(Dice& dice) {
    return {dice.between(-2, 2), dice.between(-2, 2), dice.between(-2, 2)};
}

Transform any_pose(Dice& dice) {
    // Its length is exact in any order of the parts.
    constexpr std::array<Quat, 3> turns{
        {{0.5F, -0.5F, 0.5F, 0.5F}, {0.6F, 0, 0, 0.8F}, {0, 0, -0.28F, 0.96F}}};
    return {any_point(dice), dice.among(turns), dice.between(0.5F, 2)};
}

/// `host` is the one that plays, and `shown` takes the results to the one that they are compared
/// in.
void gather(World& world, const CompiledEffect& effect, Instance instance, const Convention& host,
            const Convention& shown, Played& played) {
    const auto is_plain = [](Vec3 v) { return length(v) < 1e30; };
    const std::vector<Emitter>& emitters = effect.expanded().emitters;
    const auto unit_of = [&](std::size_t emitter) {
        return emitters[emitter].draw.size_unit == SizeUnit::world ? shown.unit : 1;
    };
    for (std::size_t emitter = 0; emitter < world.emitter_count(instance); ++emitter) {
        for (Particle it : world.particles(instance, emitter)) {
            std::tie(it.position, it.velocity) =
                std::pair(shown.point(it.position), shown.point(it.velocity));
            it.size *= unit_of(emitter);
            if (is_plain(it.position) && is_plain(it.velocity) && it.size < 1e30F)
                played.particles.push_back(it);
        }
    }
    for (const auto& events : {world.hits(), world.births(), world.deaths()}) {
        for (ParticleEvent it : events) {
            std::tie(it.point, it.velocity) =
                std::pair(shown.point(it.point), shown.point(it.velocity));
            it.normal = shown.direction(it.normal);
            it.size *= unit_of(it.emitter);
            if (is_plain(it.point) && is_plain(it.velocity) && it.size < 1e30F)
                played.events.push_back(it);
        }
    }
    for (const Batch& batch : world.draw_list(host.camera({0, 0, 16}), {.cull = false}).batches) {
        for (const VertexAttribute& attribute :
             batch.attributes.empty() ? record_attributes(batch.layout, batch.size_unit)
                                      : batch.attributes) {
            if (attribute.type == AttributeType::float16 && attribute.kind == AttributeKind::length)
                continue;
            for (std::size_t i = 0; i < batch.count; ++i) {
                auto [x, y, z, w] = batch.read(attribute, i);
                Vec3 v{x, y, z};
                if (attribute.kind == AttributeKind::point ||
                    attribute.kind == AttributeKind::vector)
                    v = shown.point(v);
                if (attribute.kind == AttributeKind::length)
                    v = {x * shown.unit, y * shown.unit, z * shown.unit};
                if (is_plain(v)) played.drawn.push_back({v.x, v.y, v.z, w});
            }
        }
    }
}

Played play(const CompiledEffect& effect, const Convention& host, const Convention& shown,
            Dice dice) {
    WorldSettings settings = host.settings();
    settings.step_rate = 30;
    settings.max_particles = 3000;
    World world = *World::create(settings);
    EXPECT_TRUE(
        world.bodies().add(geometry::Plane{host.point({0, -2, 0}), host.direction({0, 1, 0})}));
    const Body ball = *world.bodies().add(geometry::Sphere{host.point(any_point(dice)), host.unit});
    for (const std::string_view name : random_names) {
        world.set_callback(name, for_each_particle([&](ChunkParticle& it) {
                               if (it.id % 3 == 0) it.velocity = host.point({1, 2, -3});
                           }));
    }
    const Transform start = host.pose(any_pose(dice));
    const Instance instance = world.play(effect, {start.position, start.rotation, start.scale, 5});
    const std::vector<Emitter>& emitters = effect.expanded().emitters;
    const bool is_in_pixels = !emitters.empty() && emitters[0].draw.size_unit != SizeUnit::world;
    const float size = is_in_pixels ? 1 : host.unit;
    Played played;
    for (int frame = 0; frame < 12; ++frame) {
        if (dice.chance(0.5F)) world.move(instance, host.pose(any_pose(dice)));
        if (dice.chance(0.2F)) world.set_velocity(instance, host.point(any_point(dice)));
        if (dice.chance(0.1F)) world.shift_origin(host.point(any_point(dice)));
        world.set_vector_parameter(instance, dice.among(random_parameters),
                                   host.point(any_point(dice)));
        world.add_particles(instance, 0,
                            std::array{NewParticle{host.point(any_point(dice)),
                                                   host.point(any_point(dice)), size}});
        EXPECT_TRUE(world.bodies().move(ball, host.pose(any_pose(dice))));
        world.advance(0.047);
        if (frame % 4 == 3) gather(world, effect, instance, host, shown, played);
    }
    played.hash = world.counts().spawned * 31 + world.counts().live;
    return played;
}

/// Returns how many particles it has compared.
std::size_t expect_same_in_each_convention(const CompiledEffect& effect, Dice& dice) {
    std::size_t compared = 0;
    for (const Axes axes :
         {Axes::y_up, Axes::z_up, Axes::y_down, Axes::y_up_left_handed, Axes::z_up_left_handed}) {
        const Convention host{axes, dice.one_of({1.0F, 2.0F, 128.0F})};
        SCOPED_TRACE(testing::PrintToString(host));
        const Played expected = play(effect, {}, host, dice);
        const Played found = play(effect, host, {}, dice);
        EXPECT_EQ(found.hash, expected.hash);
        EXPECT_TRUE(found.particles == expected.particles);
        EXPECT_TRUE(found.events == expected.events);
        EXPECT_TRUE(found.drawn == expected.drawn);
        compared += found.particles.size();
    }
    return compared;
}

TEST(Conventions, EachPresetIsTheSameInAll) {
    Dice dice(1);
    for (const Preset& preset : presets()) {
        SCOPED_TRACE(preset.name);
        EXPECT_GT(expect_same_in_each_convention(*load_preset(preset.name), dice), 0U);
    }
}

TEST(Conventions, AnyEffectIsTheSameInAll) {
    std::size_t compared = 0;
    for_each_seed(16, [&](Dice& dice) {
        compared += expect_same_in_each_convention(random_effect(dice).compiled, dice);
    });
    EXPECT_TRUE(compared > 0 || chosen_seeds());
}

} // namespace
} // namespace motes::test
