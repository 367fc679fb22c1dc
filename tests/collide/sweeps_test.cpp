#include "collide/brute_force.hpp"
#include "support/effects.hpp"

#include <gtest/gtest.h>

#include <map>

namespace motes::test {
namespace {

constexpr double tolerance = 5e-4;

Vec3 along(Vec3 from, Vec3 way, float share) {
    return {from.x + way.x * share, from.y + way.y * share, from.z + way.z * share};
}

Vec3 minus(Vec3 a, Vec3 b) {
    return along(a, b, -1);
}

/// Some dozens of bodies, each with its index as its id.
class RandomScene : public testing::TestWithParam<unsigned> {
protected:
    RandomScene() {
        for (std::size_t i = 0; i < 36; ++i) add(dice.thing(i < 1 ? 3 : i % 3));
        add(dice.thing(4 + GetParam() % 3));
    }

    void add(Thing thing) {
        thing.options.id = things.size();
        handles.push_back(*world.bodies().add(thing.geometry, thing.options));
        things.push_back(std::move(thing));
    }

    [[nodiscard]] double clearance(Vec3 point) const {
        double least = HUGE_VAL;
        for (const Thing& thing : things) least = std::min(least, distance_to(thing, point));
        return least;
    }

    Vec3 free_point(float radius) {
        Vec3 point = dice.point(10);
        while (clearance(point) < radius + 0.01) point = dice.point(10);
        return point;
    }

    /// A hit must be no earlier than that of a ball a little larger, and no later than the ball's
    /// own.
    void expect_first_hit(const Ray& ray, const std::optional<RayHit>& hit) const {
        double earliest = HUGE_VAL;
        double latest = HUGE_VAL;
        for (const Thing& thing : things) {
            earliest = std::min(
                earliest,
                first_touch(thing, ray.from, ray.to, ray.radius + tolerance).value_or(HUGE_VAL));
            latest = std::min(latest,
                              first_touch(thing, ray.from, ray.to, ray.radius).value_or(HUGE_VAL));
        }
        const double fraction = hit ? hit->fraction : HUGE_VAL;
        ASSERT_GE(fraction, earliest - 1e-5);
        ASSERT_LE(fraction, latest + 1e-5);
        if (!hit) return;
        EXPECT_NEAR(distance_to(things.at(hit->body_id), hit->point), 0, tolerance);
        EXPECT_NEAR(length(hit->normal), 1, 1e-5);
        const Vec3 centre = along(ray.from, minus(ray.to, ray.from), hit->fraction);
        EXPECT_THAT(along(hit->point, hit->normal, ray.radius), is_near(centre, 3e-3F));
    }

    void expect_casts_as_by_brute_force(int count) {
        int hits = 0;
        for (int i = 0; i < count; ++i) {
            const float radius = i % 2 == 0 ? 0 : dice.between(0, 1);
            const Ray ray{free_point(radius), dice.point(13), radius};
            const std::optional<RayHit> hit = world.bodies().cast(ray);
            ASSERT_NO_FATAL_FAILURE(expect_first_hit(ray, hit)) << "ray " << i;
            hits += hit ? 1 : 0;
        }
        EXPECT_GT(hits, count / 5);
    }

    SceneDice dice{GetParam()};
    World world;
    std::vector<Thing> things;
    std::vector<Body> handles;
};

INSTANTIATE_TEST_SUITE_P(, RandomScene, testing::Range(0U, 6U));

TEST_P(RandomScene, CastsFindWhatBruteForceDoes) {
    expect_casts_as_by_brute_force(150);
}

// Over terrain, a short path looks up its cells, where a long one searches a BVH.
TEST_P(RandomScene, ShortCastsNearSurfacesFindWhatBruteForceDoes) {
    int hits = 0;
    for (int i = 0; i < 200; ++i) {
        const std::optional<RayHit> far = world.bodies().cast({free_point(0), {0, -15, 0}});
        if (!far) continue;
        const float radius = i % 2 == 0 ? 0 : 0.1F;
        const Vec3 from = along(far->point, far->normal, dice.between(0.15F, 0.5F));
        if (clearance(from) < radius + 0.01) continue;
        const Ray ray{from, along(from, dice.point(1.5F), 1), radius};
        const std::optional<RayHit> hit = world.bodies().cast(ray);
        ASSERT_NO_FATAL_FAILURE(expect_first_hit(ray, hit)) << "ray " << i;
        hits += hit ? 1 : 0;
    }
    EXPECT_GT(hits, 10);
}

// So many go through the occupancy grid, which leaves terrain out, and only the few that are near
// something are swept. A sweeper that finds nothing has all of them swept.
TEST_P(RandomScene, CrowdBouncesAsIfAllWereSwept) {
    const CompiledEffect effect = effect_of(
        R"("emit": {"bursts": [{"count": 3000}]}, "shape": {"type": "box", "size": [24, 24, 24]},
        "start": {"speed": {"min": 0, "max": 20}, "spread": 180, "size": {"min": 0, "max": 0.2}},
        "update": [{"type": "gravity"}, {"type": "collide", "radius": "size", "report": true}])",
        R"("colliders": [{"type": "box", "size": [4, 1, 3], "rotation": 30}])");
    const auto run = [&](bool sweeps_all) {
        World other;
        for (const std::size_t i : {0, 1, 2, 3, 36})
            handles[i] = *other.bodies().add(things[i].geometry, things[i].options);
        if (sweeps_all) std::ignore = other.bodies().set_sweeper([](auto, auto) {});
        const Instance instance = other.play(effect, {.seed = 1});
        std::vector<Hit> hits;
        for (int step = 0; step < 8; ++step) {
            const float shift = 0.1F * static_cast<float>(step);
            other.move_to(instance, {shift, 0, 0});
            std::ignore = other.bodies().move_to(
                handles[36], along(things[36].options.position, {0, 1, 0}, shift));
            other.step();
            hits.insert(hits.end(), other.hits().begin(), other.hits().end());
        }
        EXPECT_GT(hits.size(), 20U);
        return std::pair(other.hash(), hits);
    };
    EXPECT_TRUE(run(false) == run(true));
}

TEST_P(RandomScene, CastsFollowBodiesThatMoveComeAndGo) {
    for (int frame = 0; frame < 12; ++frame) {
        for (std::size_t i = frame % 3; i < 36; i += frame < 6 ? 3 : 17) {
            BodyOptions& options = things[i].options;
            options.position = dice.point(8);
            options.rotation = dice.rotation();
            if (i % 4 != 0) {
                ASSERT_TRUE(world.bodies().move(
                    handles[i], {options.position, options.rotation, options.scale}));
                continue;
            }
            ASSERT_TRUE(world.bodies().remove(handles[i]));
            handles[i] = *world.bodies().add(things[i].geometry, options);
        }
        if (frame % 2 == 0) world.advance(0.01);
        expect_casts_as_by_brute_force(20);
    }
}

TEST_P(RandomScene, ParticlesHitWhatBruteForceDoes) {
    const Instance instance = world.play(effect_of(
        R"("update": [{"type": "collide", "response": "kill", "radius": "size", "report": true}])"));
    std::vector<Ray> rays;
    std::vector<NewParticle> particles;
    for (int i = 0; i < 151; ++i) {
        const float radius = i % 2 == 0 ? 0 : dice.between(0, 1);
        rays.push_back({free_point(radius), dice.point(13), radius});
        particles.push_back(
            {rays.back().from, along({}, minus(rays.back().to, rays.back().from), 60), radius});
    }
    world.add_particles(instance, 0, particles);
    world.step();
    std::vector<std::optional<RayHit>> found(rays.size());
    for (const Hit& hit : world.hits()) {
        ASSERT_FALSE(found.at(hit.particle_id));
        found[hit.particle_id] = {
            {}, hit.body_id, static_cast<float>(hit.time * 60), hit.point, hit.normal};
    }
    for (std::size_t i = 0; i < rays.size(); ++i)
        ASSERT_NO_FATAL_FAILURE(expect_first_hit(rays[i], found[i])) << i;
    EXPECT_EQ(world.counts().died, world.hits().size());
}

TEST_P(RandomScene, BouncingParticlesNeverEnterABody) {
    const Instance instance =
        world.play(effect_of(R"("start": {"life": 9}, "update": [{"type": "gravity"},
        {"type": "collide", "radius": "size", "bounce": {"min": 0, "max": 1}, "friction": {"min": 0, "max": 0.5}}])"));
    for (int i = 0; i < 60; ++i) {
        const float radius = i % 2 == 0 ? 0 : 0.2F;
        world.add_particles(
            instance, 0,
            std::array{NewParticle{free_point(radius), dice.point(i % 3 == 0 ? 1 : 20), radius}});
    }
    for (int round = 0; round < 20; ++round) {
        take_steps(world, 7);
        for (const Particle& particle : world.particles(instance, 0)) {
            // One that has left the terrain can fly in under its edge.
            if (length(particle.position) > 19)
                world.remove_particle(instance, 0, particle.id);
            else
                ASSERT_GT(clearance(particle.position), particle.size - tolerance) << particle.id;
        }
    }
    EXPECT_GT(world.counts().live, 5U);
}

TEST_P(RandomScene, SphereOverlapsAreThoseWithinItsRadius) {
    std::vector<Overlap> found;
    std::size_t total = 0;
    for (int i = 0; i < 100; ++i) {
        const geometry::Sphere region{dice.point(11), dice.between(0, 3)};
        world.bodies().overlaps(region, found);
        total += found.size();
        for (const Thing& thing : things) {
            const double gap = distance_to(thing, region.center) - region.radius;
            if (std::abs(gap) < tolerance) continue;
            ASSERT_EQ(std::ranges::count(found, thing.options.id, &Overlap::body_id),
                      gap < 0 ? 1 : 0);
        }
    }
    EXPECT_GT(total, 30U);
}

/// Halves the box until each part is known to be clear, or one is as good as touched.
bool comes_near(const Thing& thing, const Bounds& box, double margin) {
    const Vec3 size = minus(box.max, box.min);
    const double gap = distance_to(thing, along(box.min, size, 0.5F));
    if (gap < margin || gap > length(size) / 2) return gap < margin;
    const auto axis =
        std::ranges::max({&Vec3::x, &Vec3::y, &Vec3::z}, {}, [&](auto each) { return size.*each; });
    Bounds low = box;
    Bounds high = box;
    low.max.*axis = high.min.*axis = box.min.*axis + size.*axis / 2;
    return comes_near(thing, low, margin) || comes_near(thing, high, margin);
}

TEST_P(RandomScene, BoxOverlapsAreThoseWithAPointInIt) {
    std::vector<Overlap> found;
    std::size_t total = 0;
    for (int i = 0; i < 50; ++i) {
        const Vec3 corner = dice.point(9);
        const Bounds region{
            corner, along(corner, {dice.between(0, 4), dice.between(0, 4), dice.between(0, 4)}, 1)};
        const Bounds inner{along(region.min, {1, 1, 1}, 0.011F),
                           along(region.max, {1, 1, 1}, -0.011F)};
        world.bodies().overlaps(region, found);
        total += found.size();
        for (const Thing& thing : things) {
            const bool is_found =
                std::ranges::count(found, thing.options.id, &Overlap::body_id) == 1;
            ASSERT_EQ(comes_near(thing, is_found ? region : inner, 0.01), is_found)
                << i << ' ' << thing.options.id;
        }
    }
    EXPECT_GT(total, 10U);
}

TEST_P(RandomScene, HasOneHashAndTheSameHitsOnEachTarget) {
    const CompiledEffect effect =
        effect_of(R"("emit": {"rate": 1999}, "shape": {"type": "sphere", "radius": 9},
        "start": {"speed": 25, "spread": 180, "size": {"min": 0, "max": 0.9}},
        "update": [{"type": "gravity"}, {"type": "drag"}, {"type": "contacts"},
                   {"type": "collide", "radius": "size / 2", "friction": 0.2, "report": true}])");
    std::map<std::string_view, std::pair<std::uint64_t, std::vector<Hit>>> runs;
    for (const std::string_view target : simd_targets()) {
        World other = *World::create({.simd = std::string(target)});
        for (std::size_t i = 0; i < things.size(); ++i)
            handles[i] = *other.bodies().add(things[i].geometry, things[i].options);
        other.play(effect, {.seed = 1});
        SceneDice moves(1);
        for (int step = 0; step < 12; ++step) {
            for (std::size_t i = 0; i < 36; i += 5)
                ASSERT_TRUE(other.bodies().move(handles[i], {moves.point(8), moves.rotation()}));
            other.step();
        }
        runs[target] = {other.hash(), {other.hits().begin(), other.hits().end()}};
        EXPECT_FALSE(other.hits().empty());
    }
    for (const auto& [target, run] : runs) EXPECT_TRUE(run == runs["scalar"]) << target;
}

// So many particles go through the occupancy grid, which a single cast never does.
TEST(Sweeps, OfACrowdFindWhatSingleCastsDo) {
    for (const bool is_flat : {false, true}) {
        SceneDice dice(9);
        World world;
        const auto anywhere = [&](float reach) {
            const Vec3 point = dice.point(reach);
            return Vec3{point.x, point.y, is_flat ? 0 : point.z};
        };
        for (std::uint64_t id = 1; id < 200; ++id) {
            ASSERT_TRUE(world.bodies().add(
                geometry::Sphere{anywhere(is_flat ? 90 : 20), dice.between(0, 2)}, {.id = id}));
        }
        const Instance instance = world.play(
            effect_of(R"("update": [{"type": "collide", "response": "kill", "report": true}])",
                      is_flat ? flat : ""));
        std::vector<NewParticle> particles(30'000);
        std::vector<std::uint64_t> expected;
        for (NewParticle& particle : particles) {
            particle = {anywhere(is_flat ? 99 : 25),
                        anywhere(expected.size() % 100 == 50 ? 600 : 60)};
            const Ray ray{*particle.position,
                          along(*particle.position, *particle.velocity, 1 / 60.0F)};
            expected.push_back(world.bodies().cast(ray).value_or(RayHit{}).body_id);
        }
        world.add_particles(instance, 0, particles);
        world.step();
        std::vector<std::uint64_t> found(particles.size());
        for (const Hit& hit : world.hits()) found[hit.particle_id] = hit.body_id;
        EXPECT_GT(world.hits().size(), 500U);
        EXPECT_EQ(found, expected);
    }
}

TEST(Sweeps, ThousandsOfBodiesAreEachFoundAsTheyAreAddedAndRemoved) {
    World world;
    std::vector<Body> handles;
    const auto place = [](std::size_t i) { return Vec3{static_cast<float>(i * 37 % 5003), 0, 0}; };
    const auto found_at = [&](std::size_t i) {
        const auto hit = world.bodies().cast({along(place(i), {0, 1, 0}, 5), place(i)});
        return hit ? hit->body_id : 0;
    };
    for (std::size_t i = 0; i < 5000; ++i) {
        handles.push_back(
            *world.bodies().add(geometry::Sphere{{}, 0.4F}, {.position = place(i), .id = i + 1}));
        ASSERT_EQ(found_at(i), i + 1);
        ASSERT_EQ(found_at(i / 2), i / 2 + 1);
    }
    for (std::size_t i = 0; i < 5000; ++i) {
        ASSERT_TRUE(world.bodies().remove(handles[i]));
        ASSERT_EQ(found_at(i), 0U);
        ASSERT_EQ(found_at(4999), i < 4999 ? 5000U : 0U);
    }
}

} // namespace
} // namespace motes::test
