#include "support/effects.hpp"
#include "support/host.hpp"

#include <motes/presets.hpp>

namespace motes::test {
namespace {

std::string leaving(std::string_view parent, int per_distance) {
    return burst_of(1, parent) + R"(, "on": [{"event": "flight", "spawn": "b", "per_distance": )" +
           std::to_string(per_distance) + R"(}]}, {"name": "b", "start": {"life": 9})";
}

MOTES_AT_EACH_HOST_RATE(BirthsByDistance);

TEST_P(BirthsByDistance, OfARuleAreInTheInstancesUnits) {
    for (const char* parent :
         {R"("start": {"speed": 1})", R"("start": {"speed": 1}, "space": "local")"}) {
        World own;
        const Instance instance = own.play(effect_of(leaving(parent, 10)), {.scale = 100});
        Host(GetParam()).run_to(own, 2);
        EXPECT_EQ(own.counts(instance, 1).spawned, 10) << parent;
    }
}

TEST_P(BirthsByDistance, OfAnEmitterAreInTheInstancesUnits) {
    const Instance instance =
        world.play(effect_of(R"("emit": {"per_distance": 10})"), {.scale = 100});
    run_to(1,
           [&](double time) { world.move_to(instance, {static_cast<float>(205 * time), 0, 0}); });
    EXPECT_EQ(world.counts().spawned, 20);
}

TEST_P(BirthsByDistance, FollowAParentThatTheInstanceCarries) {
    const Instance instance =
        world.play(effect_of(leaving(R"("space": "local", "start": {"life": 9})", 2)));
    run_to(1, [&](double time) { world.move_to(instance, {static_cast<float>(10 * time), 0, 0}); });
    const std::vector<Particle> children = by_id(world, instance, 1);
    ASSERT_EQ(children.size(), 20);
    for (std::size_t i = 0; i < children.size(); ++i)
        EXPECT_NEAR(children[i].position.x, 0.5 * static_cast<double>(i + 1), 0.01);

    world.teleport_to(instance, {500, 0, 0});
    run_to(2);
    EXPECT_EQ(world.counts(instance, 1).spawned, 20);
}

TEST_P(BirthsByDistance, FollowAParentThatTheInstanceSwings) {
    const Instance instance = world.play(
        effect_of(leaving(R"("space": "local", "start": {"life": 9, "position": [2, 0, 0]})", 10)));
    run_to(1, [&](double time) {
        world.move(instance, {{}, rotation_about({0, 0, 1}, static_cast<float>(90 * time))});
    });
    EXPECT_EQ(world.counts(instance, 1).spawned, 31);
}

TEST_P(BirthsByDistance, FollowAParentThatSetMoves) {
    const Instance instance = world.play(effect_of(leaving(
        R"("start": {"life": 9}, "update": [{"type": "set", "attribute": "position.x", "value": "10 * age"}])",
        2)));
    run_to(1.05);
    EXPECT_EQ(world.counts(instance, 1).spawned, 20);
}

TEST(InstanceScale, LeavesEachPresetAboutAsManyParticles) {
    for (const Preset& preset : presets()) {
        const auto spawned = [&](float scale) {
            World world;
            world.play(*load_preset(preset.name), {.scale = scale, .seed = 1});
            take_steps(world, 120);
            return static_cast<double>(world.counts().spawned);
        };
        EXPECT_LE(spawned(100), 2 * spawned(1)) << preset.name;
    }
}

TEST(InstanceScale, MultipliesARadiusOnce) {
    for (const char* radius : {"0.25", R"("size / 2")"}) {
        for (const char* space : {"world", "local"}) {
            const CompiledEffect effect = effect_of(
                burst_of(
                    1,
                    R"("start": {"size": 0.5, "position": [0, 1, 0], "speed": -2}, "space": ")") +
                    space + R"(", "update": [{"type": "collide", "response": "stick", "radius": )" +
                    radius + "}]",
                R"("colliders": [{"type": "plane"}])");
            EXPECT_NEAR(after_steps(effect, 50, {.scale = 100}).at(0).position.y, 25, 0.05)
                << radius << space;
        }
    }
}

TEST(InstanceScale, MultipliesTheRadiusOfContacts) {
    const CompiledEffect effect =
        effect_of(burst_of(2, R"("start": {"position": ["0.5 * id", 0, 0]},
        "update": [{"type": "contacts", "radius": 0.5}])"));
    EXPECT_NEAR(after_steps(effect, 20, {.scale = 100}).at(1).position.x,
                100 * after_steps(effect, 20).at(1).position.x, 0.1);
}

TEST(InstanceScale, MultipliesASizeThatAModuleGivesOnce) {
    for (const char* module : {R"("type": "set", "value": 2)", R"("type": "share", "value": 2)",
                               R"("type": "share", "value": "2 * size")"}) {
        const CompiledEffect effect =
            effect_of(burst_of(1, R"("update": [{"attribute": "size", )") + module + "}]");
        EXPECT_FLOAT_EQ(after_steps(effect, 5, {.scale = 100}).at(0).size, 200) << module;
    }
}

TEST(InstanceScale, MultipliesSoftnessAndDistortion) {
    for (const char* draw :
         {R"("softness": 0.5)", R"("softness": 0.5, "order": "depth")", R"("distortion": 0.5)"}) {
        const CompiledEffect effect = effect_of(burst_of(1, R"("draw": {)") + draw + "}");
        World world;
        for (const float scale : {1.0F, 100.0F, 100.0F}) world.play(effect, {.scale = scale});
        world.step();
        const DrawList list = world.draw_list({});
        ASSERT_EQ(list.batches.size(), 2) << draw;
        for (const Batch& batch : list.batches) {
            for (const Billboard& billboard : batch.billboards())
                EXPECT_EQ(batch.material.softness + batch.material.distortion, billboard.width / 2);
        }
    }
}

TEST(InstanceScale, SplitsNoBatchThatHasNoLengths) {
    World world;
    for (const float scale : {1.0F, 100.0F})
        world.play(effect_of(burst_of(1, R"("delay": 0)")), {.scale = scale});
    world.step();
    EXPECT_EQ(world.draw_list({}).batches.size(), 1);
}

TEST(InstanceScale, MultipliesAStripsTileLength) {
    const auto tiles = [](float scale) {
        World world;
        world.play(effect_of(burst_of(4, R"("start": {"position": ["id", 0, 0]},
            "draw": {"type": "ribbon", "ribbon": {"tile_length": 0.5}})")),
                   {.scale = scale});
        world.step();
        return std::ranges::max(world.draw_list({}).batches[0].ribbon_vertices(), {},
                                &RibbonVertex::u)
            .u;
    };
    EXPECT_NEAR(tiles(1), 6, 1e-4);
    EXPECT_NEAR(tiles(100), 6, 1e-4);
}

} // namespace
} // namespace motes::test
