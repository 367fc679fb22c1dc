#include "support/host.hpp"

#include <map>

namespace motes::test {
namespace {

MOTES_AT_EACH_HOST_RATE(MotionVectors);

std::array<float, 4> attribute_of(const Batch& batch, std::string_view name, std::size_t record) {
    const VertexAttribute* found = batch.find_attribute(name);
    if (found == nullptr) throw std::runtime_error("no attribute " + std::string(name));
    return batch.read(*found, record);
}

Vec3 vector_of(const Batch& batch, std::string_view name, std::size_t record) {
    const auto [x, y, z, w] = attribute_of(batch, name, record);
    return {x, y, z};
}

TEST(HostAttributes, StayWithTheirRecordsInEveryLayoutAndOrder) {
    for (const std::string type : {R"("type": "billboard")", R"("facing": "flat")",
                                   R"("type": "mesh", "mesh": "builtin:cube")"}) {
        for (const std::string order : {"oldest_first", "newest_first", "depth"}) {
            SCOPED_TRACE(type + order);
            std::string draw = type;
            draw += R"(, "order": ")" + order;
            const CompiledEffect effect = effect_of(
                R"("emit": {"rate": 2000}, "shape": "sphere", "draw": {)" + draw +
                R"x(", "material": {"name": "Lava", "attributes": [{"name": "twice", "value": "position * 2"},
                    {"name": "life"}, {"name": "wide", "value": "vec4(position.zyx, 7)"}, {"name": "last", "value": "position.x"}]}})x");
            World world;
            for (int i = 0; i < 3; ++i) world.play(effect);
            world.advance(0.2);
            world.advance(0.107);
            const DrawList list = world.draw_list({});
            ASSERT_EQ(list.batches.size(), 1U);
            const Batch& batch = list.batches[0];
            EXPECT_EQ(batch.host_material, "Lava");
            ASSERT_GT(batch.count, 1800U);
            for (std::size_t i = 0; i < batch.count; ++i) {
                const Vec3 at = batch.layout == Layout::billboard ? batch.billboards()[i].position
                                                                  : batch.sprites()[i].position;
                ASSERT_EQ(vector_of(batch, "twice", i), (Vec3{2 * at.x, 2 * at.y, 2 * at.z}));
                ASSERT_EQ(attribute_of(batch, "wide", i), (std::array{at.z, at.y, at.x, 7.0F}));
                ASSERT_EQ(attribute_of(batch, "life", i)[0], 1);
                ASSERT_EQ(attribute_of(batch, "last", i)[0], at.x);
            }
        }
    }
}

TEST(HostAttributes, WithAKindAreInWorldSpace) {
    World world;
    world.play(
        effect_of(burst_of(
            1,
            R"("space": "local", "start": {"velocity": [1, 0, 0], "size": 3, "color": [1, 0.5, 0, 0.5]},
        "draw": {"material": {"attributes": [{"name": "velocity"}, {"name": "size"}, {"name": "own", "value": "color"},
        {"name": "tip", "value": [1, 0, 0], "kind": "point"}, {"name": "raw", "value": [1, 0, 0]}, {"name": "bad", "value": "1 / floor(age) "
}]
}
})")),
        {.position = {5, 0, 0}, .rotation = rotation_about({0, 0, 1}, 90), .scale = 2});
    world.step();
    const Batch batch = world.draw_list({}).batches[0];
    EXPECT_THAT(vector_of(batch, "velocity", 0), is_near({0, 2, 0}));
    EXPECT_THAT(vector_of(batch, "tip", 0), is_near({5, 2, 0}));
    EXPECT_EQ(vector_of(batch, "raw", 0), (Vec3{1, 0, 0}));
    EXPECT_EQ(attribute_of(batch, "size", 0)[0], 6);
    EXPECT_EQ(attribute_of(batch, "own", 0), (std::array{0.5F, 0.25F, 0.0F, 0.5F}));
    EXPECT_EQ(attribute_of(batch, "bad", 0)[0], 0);
    EXPECT_EQ(batch.find_attribute("velocity")->kind, AttributeKind::vector);
    EXPECT_EQ(batch.find_attribute("size")->kind, AttributeKind::length);
}

TEST(HostAttributes, OfARibbonAreThoseOfTheParticleAtEachVertex) {
    World world;
    world.play(effect_of(burst_of(9, R"x("start": {"position": ["id", "mod(id, 2) * 5", 0]},
        "draw": {"type": "ribbon", "width": 0.2, "material": {"attributes": [{"name": "id"}]}})x")));
    world.step();
    const Batch batch = world.draw_list({}).batches[0];
    ASSERT_GT(batch.count, 20U) << "its sharp bends have more vertices";
    for (std::size_t i = 0; i < batch.count; ++i)
        EXPECT_NEAR(batch.ribbon_vertices()[i].position.x, attribute_of(batch, "id", i)[0], 0.11);
}

TEST(HostAttributes, FollowTheHostsConventionsIntoItsMemoryAsLightsDo) {
    World world = *World::create({.units_per_meter = 100, .axes = Axes::z_up});
    world.play(effect_of(burst_of(
        3,
        R"("start": {"position": [0, 2, 0], "velocity": [0, 0, 6], "size": 4}, "head": {"type": "light"},
        "draw": {"material": {"attributes": [{"name": "velocity"}, {"name": "size"}, {"name": "life"}]}})")));
    world.advance(0.5 / 3);
    alignas(16) std::array<std::byte, 1024> memory{};
    const DrawList list = world.draw_list({}, {.motion_vectors = true, .memory = memory});
    ASSERT_EQ(list.batches.size(), 1U);
    const Batch& batch = list.batches[0];
    EXPECT_EQ(batch.data, memory.data());
    EXPECT_EQ(batch.extras, &memory[3 * sizeof(Billboard)]);
    EXPECT_THAT(vector_of(batch, "velocity", 2), is_near({0, -600, 0}));
    EXPECT_THAT(vector_of(batch, "previous_position", 2), is_near({0, 0, 200}, 0.01F));
    EXPECT_EQ(attribute_of(batch, "size", 2)[0], 400);
    EXPECT_EQ(attribute_of(batch, "life", 2)[0], 1);
    ASSERT_EQ(list.lights.size(), 3U);
    EXPECT_THAT(list.lights[0].position, is_near({0, -100, 200}, 0.01F));
    EXPECT_EQ(list.lights[0].range, 200);
    EXPECT_EQ(list.axes, Axes::z_up);
}

TEST(AttributeTables, CoverEveryByteOfEachRecordOnce) {
    for (const auto& [layout, bytes] : {std::pair(Layout::billboard, sizeof(Billboard)),
                                        {Layout::sprite, sizeof(Sprite)},
                                        {Layout::mesh, sizeof(Sprite)},
                                        {Layout::ribbon, sizeof(RibbonVertex)}}) {
        std::size_t next = 0;
        for (const VertexAttribute& each : record_attributes(layout, SizeUnit::world)) {
            EXPECT_EQ(each.offset, next) << each.name;
            next += std::size_t{each.parts} * (each.type == AttributeType::float32 ? 4 : 2);
        }
        EXPECT_EQ(next, bytes);
    }
    EXPECT_EQ(Batch{.size_unit = SizeUnit::pixels}.find_attribute("width")->kind,
              AttributeKind::number);
}

TEST_P(MotionVectors, AreWhereTheLastListHadEachParticle) {
    const std::string spray =
        R"("emit": {"rate": 60}, "update": ["gravity"], "start": {"life": 9, "speed": 5, "spread": 60},
                                 "draw": {"material": {"attributes": [{"name": "id"}]})";
    world.play(effect_of(spray + "}"));
    const Instance carried =
        world.play(effect_of(R"("space": "local", )" + spray + R"(, "facing": "flat"})"));
    world.set_time_scale(world.play(effect_of(spray + R"(, "layer": 1})")), 0.5);
    std::map<std::pair<std::size_t, float>, Vec3> last;
    std::size_t compared = 0;
    run_to(
        1, [&](double time) { world.move(carried, {{static_cast<float>(3 * time), 0, 0}}); },
        [&](double time) {
            const DrawList list = world.draw_list({}, {.motion_vectors = true});
            for (std::size_t b = 0; b < list.batches.size() && time > 0.3; ++b) {
                for (std::size_t i = 0; i < list.batches[b].count; ++i) {
                    const auto [entry, is_new] =
                        last.try_emplace({b, attribute_of(list.batches[b], "id", i)[0]});
                    compared += is_new ? 0 : 1;
                    if (!is_new) {
                        ASSERT_THAT(vector_of(list.batches[b], "previous_position", i),
                                    is_near(entry->second, 2e-4F));
                    }
                    entry->second = vector_of(list.batches[b], "position", i);
                }
            }
        });
    EXPECT_GT(compared, 500U);
}

TEST_P(MotionVectors, FollowWhatTheHostMovesInEachFrame) {
    const auto play = [&](int layer, const std::string& fields, const std::string& draw = {}) {
        return world.play(effect_of(
            burst_of(1, fields + R"(, "draw": {"layer": )" + std::to_string(layer) + draw + "}"),
            R"("parameters": {"target": [0, 1, 0]})"));
    };
    const std::string local =
        R"("space": "local", "start": {"life": 9, "position": [1, 0, 0], "velocity": [0, 0, 1]})";
    const Instance paused = play(0, local);
    const Instance told_still = play(1, local);
    const Instance homing = play(
        2,
        R"("start": {"life": 9}, "update": [{"type": "set", "attribute": "position", "value": "target + age"}])");
    const Instance beam = play(3, R"("start": {"life": 9, "size": 1e-6})",
                               R"(, "type": "beam", "beam": {"to": "target", "segments": 2})");
    world.set_velocity(told_still, Vec3{});
    std::vector<Vec3> last;
    const auto aim = [&](double time) {
        const auto t = static_cast<float>(time);
        world.set_paused(paused, time > 0.2);
        for (const Instance each : {paused, told_still})
            world.move(each, {{3 * t * t, 0, 0}, rotation_about({0, 1, 0}, 200 * t)});
        for (const Instance each : {homing, beam})
            world.set_vector_parameter(each, "target", {5 * t * t, 1, 0});
    };
    run_to(1, aim, [&](double time) {
        std::vector<Vec3> now;
        std::vector<Vec3> before;
        static_cast<void>(world.draw_list({}, {.max_layer = 0, .motion_vectors = true}));
        for (const Batch& batch : world.draw_list({}, {.motion_vectors = true}).batches) {
            for (std::size_t i = 0; i < batch.count; ++i) {
                now.push_back(vector_of(batch, "position", i));
                before.push_back(vector_of(batch, "previous_position", i));
            }
        }
        ASSERT_EQ(now.size(), 3U + 8U);
        for (std::size_t i = 0; i < last.size() && time > 0.3; ++i)
            ASSERT_THAT(before[i], is_near(last[i])) << i;
        last = now;
    });
}

TEST(PreviousPositions, ShowNoStreakAfterATeleportOrAShiftOfTheOrigin) {
    World world;
    const Instance instance = world.play(effect_of(burst_of(1, R"("space": "local")")));
    const auto streak = [&] {
        world.step();
        const Batch batch = world.draw_list({}, {.motion_vectors = true}).batches[0];
        return distance(vector_of(batch, "previous_position", 0), vector_of(batch, "position", 0));
    };
    EXPECT_EQ(streak(), 0);
    world.teleport(instance, {{9, 0, 0}});
    EXPECT_EQ(streak(), 0);
    world.shift_origin({4, 5, 6});
    EXPECT_EQ(streak(), 0);
    world.move(instance, {{100, 0, 0}});
    EXPECT_GT(streak(), 80);
}

TEST(PreviousPositions, AreGivenOnlyOnRequestAndDoNotMoveInAPause) {
    World world;
    const Instance instance = world.play(
        effect_of(burst_of(1, R"("start": {"speed": 6}, "draw": {"type": "trail"}, "head": {})")));
    world.advance(0.2);
    for (const Batch& batch : world.draw_list({}).batches) EXPECT_EQ(batch.extras, nullptr);
    world.set_paused(instance, true);
    world.advance(0.1);
    const DrawList list = world.draw_list({}, {.motion_vectors = true});
    ASSERT_EQ(list.batches.size(), 2U);
    for (const Batch& batch : list.batches) {
        for (std::size_t i = 0; i < batch.count; ++i)
            EXPECT_EQ(vector_of(batch, "previous_position", i), vector_of(batch, "position", i));
    }
}

TEST(Lights, ComeBrightestFirstAndAreNotDrawn) {
    World world;
    world.play(effect_of(burst_of(
        4,
        R"x("start": {"position": ["id", 0, 0], "size": 6, "color": [2, 1, 0, "mod(id * 3, 4) / 4"]}, "draw": {"type": "light"})x")));
    world.play(effect_of(burst_of(
                   1, R"("start": {"size": 0.1}, "head": {"type": "light", "width": 100})")),
               {.position = {0, 9, 0}});
    world.step();
    const DrawList list = world.draw_list({});
    EXPECT_EQ(list.batches.size(), 1U);
    EXPECT_THAT(std::vector(list.lights.begin(), list.lights.end()),
                testing::ElementsAre(PointLight{{0, 9, 0}, 5, {1, 1, 1}},
                                     PointLight{{1, 0, 0}, 3, {1.5F, 0.75F, 0}},
                                     PointLight{{2, 0, 0}, 3, {1, 0.5F, 0}},
                                     PointLight{{3, 0, 0}, 3, {0.5F, 0.25F, 0}}));
    EXPECT_THAT(refusal_of(R"("draw": {"type": "light", "blend": "add"})"),
                testing::HasSubstr("'blend' needs another type"));
}

TEST(Lights, OutsideThePictureAreListedWhileTheyReachIntoIt) {
    World world;
    const CompiledEffect lamp =
        effect_of(burst_of(1, R"("start": {"size": 8}, "draw": {"type": "light"})"));
    for (const float x : {4.9F, 30.0F}) world.play(lamp, {.position = {x, 0, 0}});
    world.step();
    EXPECT_EQ(world.draw_list(orthographic_camera({}, {100, 100})).lights.size(), 1U);
}

TEST(ScreenLimits, HoldASizeInPixelsAtAnyDistance) {
    // With 90° and 200 pixels, one is a hundredth of the distance.
    const Camera camera =
        perspective_camera({.eye = {}, .target = {0, 0, -1}, .fov_degrees = 90}, {200, 200});
    World world;
    world.play(effect_of(
        burst_of(4, R"x("start": {"position": [0, 0, "-pow(10, min(id, 2))"], "size": "id < 3"},
                                         "draw": {"min_pixels": 4, "max_pixels": 50, "aspect": 2})x")));
    world.step();
    std::vector<float> widths;
    for (const Billboard& each : world.draw_list(camera).batches[0].billboards()) {
        widths.push_back(each.width);
        EXPECT_FLOAT_EQ(each.height, 2 * each.width);
    }
    EXPECT_THAT(widths, testing::Pointwise(testing::FloatNear(1e-4F), {0.5F, 1.0F, 4.0F, 0.0F}));
}

TEST(CameraRoll, IsIgnoredOnRequest) {
    const Camera rolled = perspective_camera({.up = {0.6F, 0.8F, 0}}, {100, 100});
    for (const auto& [draw, top] : {std::pair(R"("allow_roll": true)", Vec3{0.6F, 0.8F, 0}),
                                    {R"("allow_roll": false)", {0, 1, 0}},
                                    {R"("allow_roll": false, "tiles": [2, 2])", {0, 1, 0}}}) {
        World world;
        world.play(effect_of(burst_of(1, R"("draw": {)" + std::string(draw) + "}")));
        world.step();
        Quads quads;
        build_quads(world.draw_list(rolled), rolled, quads);
        const auto [a, b] = std::pair(quads.vertices[2].position, quads.vertices[3].position);
        EXPECT_THAT((Vec3{a.x + b.x, a.y + b.y, a.z + b.z}), is_near(top)) << draw;
    }
}

} // namespace
} // namespace motes::test
