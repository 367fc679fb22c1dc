#include "support/effects.hpp"

#include <numbers>

namespace motes::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::FloatNear;
using testing::HasSubstr;

const Camera from_the_side = orthographic_camera({.height = 100, .forward{-1, 0, 0}}, {200, 200});

/// The one record of a particle, after some steps.
template <class Record>
Record record_of(std::string_view fields, const Camera& camera = {}, int steps = 1,
                 const PlayOptions& options = {}) {
    World world;
    world.play(effect_of(burst_of(1, fields)), options);
    take_steps(world, steps);
    const Batch batch = world.draw_list(camera, {.cull = false}).batches.front();
    EXPECT_EQ(batch.count * batch.stride, sizeof(Record));
    return *static_cast<const Record*>(batch.data);
}

auto is_rect(float x, float y, float width, float height) {
    return FieldsAre(FloatNear(x, 1e-5F), FloatNear(y, 1e-5F), FloatNear(width, 1e-5F),
                     FloatNear(height, 1e-5F));
}

TEST(Facing, WidthAndHeightAreSeparate) {
    const auto drawn =
        record_of<Billboard>(R"("start": {"size": 2}, "draw": {"width": 3, "height": 0.25})");
    EXPECT_FLOAT_EQ(drawn.width, 6);
    EXPECT_FLOAT_EQ(drawn.height, 0.5F);
}

TEST(Facing, AStreakFollowsItsVelocityAsTheCameraSeesIt) {
    constexpr auto fields =
        R"("start": {"velocity": [7, 4, 3]}, "draw": {"facing": "velocity", "stretch": 2})";
    // From +x, the picture's right is -z: it moves 3 to the left for 4 up.
    const auto drawn = record_of<Billboard>(fields, from_the_side);
    EXPECT_NEAR(drawn.rotation, std::atan2(3.0, 4.0), 1e-5);
    EXPECT_FLOAT_EQ(drawn.height, 1 + 2 * 5);
    EXPECT_FLOAT_EQ(drawn.width, 1);
}

TEST(Facing, AStreakThatPassesTheCameraPointsAwayFromTheVanishingPoint) {
    const auto drawn = record_of<Billboard>(
        R"("start": {"position": [5, 0, -0.1], "velocity": [0, 0, 6]}, "draw": {"facing": "velocity", "stretch": 1})",
        perspective_camera({.eye{0, 0, 10}}, {100, 100}));
    EXPECT_NEAR(drawn.rotation, -std::numbers::pi / 2, 1e-5);
    EXPECT_NEAR(drawn.height, 1 + 6 * 5.0 / 10, 1e-4);
}

TEST(Facing, APivotStaysAtThePositionAsTheParticleTurns) {
    const auto drawn = record_of<Billboard>(
        R"("start": {"size": 4, "rotation": 90}, "draw": {"pivot": [0, -0.5]})", from_the_side);
    EXPECT_THAT(drawn.position, is_near({0, 0, 2}));
}

TEST(Facing, SizesInPixelsBecomeWorldUnitsWhereTheRecordNeedsThem) {
    const auto drawn = record_of<Sprite>(
        R"("start": {"size": 30}, "draw": {"facing": "fixed", "size_unit": "pixels"})",
        perspective_camera({.eye{0, 0, 10}, .fov_degrees = 90}, {100, 100}));
    EXPECT_THAT(drawn.right, is_near({30 * 20.0F / 100, 0, 0}));
}

TEST(Facing, AnAxisStaysUprightAndTurnsToTheEye) {
    const auto drawn = record_of<Sprite>(R"("draw": {"facing": "axis"})",
                                         perspective_camera({.eye{3, 50, 4}}, {9, 9}));
    EXPECT_THAT(drawn.up, is_near({0, 1, 0}));
    EXPECT_THAT(drawn.front, is_near({0.6F, 0, 0.8F}));
    EXPECT_THAT(drawn.right, is_near({0.8F, 0, -0.6F}));
}

TEST(Facing, AFlatParticleKeepsTheTurnOfItsBirthUnlessItIsLocal) {
    for (const std::string space : {"world", "local"}) {
        World world;
        const Instance instance = world.play(
            effect_of(burst_of(1, R"("draw": {"facing": "flat"}, "space": ")" + space + '"')),
            {.rotation = rotation_about({0, 0, 1}, 90)});
        world.step();
        EXPECT_THAT(world.draw_list({}).batches[0].sprites()[0].front, is_near({-1, 0, 0}));
        world.teleport(instance, {});
        EXPECT_THAT(world.draw_list({}).batches[0].sprites()[0].front,
                    is_near(space == "world" ? Vec3{-1, 0, 0} : Vec3{0, 1, 0}));
    }
    EXPECT_THAT(record_of<Sprite>(R"("draw": {"facing": "flat", "axis": [0, -1, 0]})").front,
                is_near({0, -1, 0}));
}

TEST(Facing, AMeshTurnsByItsAnglesAndThenAboutItsAxis) {
    const auto drawn = record_of<Sprite>(R"("start": {"rotation": 90},
        "draw": {"type": "mesh", "mesh": "builtin:cube", "angles": [90, 90, 0], "axis": [0, 0, 1], "depth": 3})");
    // x: stays, to -z, stays. y: to z, to x, to y. z: to -y, stays, to x.
    EXPECT_THAT(drawn.right, is_near({0, 0, -1}));
    EXPECT_THAT(drawn.up, is_near({0, 1, 0}));
    EXPECT_THAT(drawn.front, is_near({3, 0, 0}));
}

TEST(Facing, AMeshPointsAlongItsVelocity) {
    const auto drawn = record_of<Sprite>(R"("start": {"velocity": [0, -3, 4]},
        "draw": {"type": "mesh", "mesh": "builtin:cone", "facing": "velocity", "stretch": 0.2})");
    EXPECT_THAT(drawn.up, is_near({0, -1.2F, 1.6F}));
    EXPECT_NEAR(dot(drawn.up, drawn.right), 0, 1e-5);
}

Sprite flipbook_after(int steps, const std::string& fields) {
    return record_of<Sprite>(R"("draw": {"flipbook": {)" + fields + "}}", {}, steps);
}

TEST(Flipbook, PlaysInRowsOverLifeAndHoldsItsLastFrame) {
    const std::string grid = R"("columns": 3, "rows": 2, "blend": true)";
    const Sprite early = flipbook_after(25, grid);
    EXPECT_THAT(early.frame, is_rect(2 / 3.0F, 0, 1 / 3.0F, 0.5F));
    EXPECT_THAT(early.next_frame, is_rect(0, 0.5F, 1 / 3.0F, 0.5F));
    EXPECT_NEAR(early.frame_mix, 0.5, 1e-5);
    const Sprite late = flipbook_after(58, grid);
    EXPECT_THAT(late.frame, is_rect(2 / 3.0F, 0.5F, 1 / 3.0F, 0.5F));
    EXPECT_EQ(late.next_frame, late.frame);
}

TEST(Flipbook, PlaysAtARateAndLoopsOrStops) {
    const std::string grid = R"("columns": 8, "frames": 5, "play": "rate", )";
    EXPECT_FLOAT_EQ(flipbook_after(45, grid + R"("rate": 10)").frame.x, 2 / 8.0F);
    EXPECT_FLOAT_EQ(flipbook_after(45, grid + R"("rate": 10, "start": 2)").frame.x, 4 / 8.0F);
    EXPECT_FLOAT_EQ(flipbook_after(45, grid + R"("rate": -10)").frame.x, 2 / 8.0F);
    EXPECT_FLOAT_EQ(flipbook_after(45, grid + R"("rate": 10, "loop": false)").frame.x, 4 / 8.0F);
}

TEST(Flipbook, TakesFramesFromAnAtlas) {
    const std::string atlas =
        R"("atlas": [{"width": 0.1}, {"x": 0.2, "y": 0.3, "width": 0.4, "height": 0.5}])";
    EXPECT_THAT(flipbook_after(20, atlas).frame, is_rect(0, 0, 0.1F, 1));
    EXPECT_THAT(flipbook_after(40, atlas).frame, is_rect(0.2F, 0.3F, 0.4F, 0.5F));
    EXPECT_THAT(flipbook_after(1, atlas + R"(, "start": "1e30 * 1e30 * age")").frame.width,
                testing::AnyOf(0.1F, 0.4F));
}

TEST(Flipbook, RandomFramesAreEvenAndKept) {
    World world;
    world.play(
        effect_of(burst_of(4000, R"("draw": {"flipbook": {"columns": 4, "play": "random"}})")));
    const auto frames = [&] {
        take_steps(world, 10);
        std::vector<float> all;
        for (const Sprite& sprite : world.draw_list({}).batches[0].sprites())
            all.push_back(4 * sprite.frame.x);
        return all;
    };
    const std::vector<float> first = frames();
    for (const float frame : {0.0F, 1.0F, 2.0F, 3.0F})
        EXPECT_NEAR(static_cast<double>(std::ranges::count(first, frame)), 1000, 110);
    EXPECT_EQ(frames(), first);
}

TEST(Sprites, AreFiniteWhateverTheirExpressionsGive) {
    const auto drawn = record_of<Sprite>(
        R"json("draw": {"facing": "fixed", "width": "1e30 * 1e30 * age", "angles": [0, "sqrt(-age)", 0], "erosion": "sqrt(-age)"})json");
    EXPECT_EQ(drawn.right, Vec3{});
    EXPECT_EQ(drawn.erosion, 0);
}

TEST(Sprites, AnAdditiveShareLowersOnlyTheAlpha) {
    constexpr auto fields = R"("start": {"color": [2, 1, 0, 0.5]}, "draw": {"additive": 0.75)";
    EXPECT_THAT(unpack_color(record_of<Billboard>(std::string(fields) + "}")),
                ElementsAre(1, 0.5, 0, 0.125));
    EXPECT_THAT(unpack_color(record_of<Sprite>(std::string(fields) + R"(, "facing": "flat"})")),
                ElementsAre(1, 0.5, 0, 0.125));
}

TEST(DrawSection, RefusesAFieldThatWouldDoNothing) {
    const auto refusal = [](const std::string& fields) {
        return refusal_of(R"("draw": {)" + fields + "}");
    };
    EXPECT_EQ(refusal(R"("stretch": 1)"), R"('stretch' needs "facing": "velocity")");
    EXPECT_THAT(refusal(R"("type": "mesh")"), HasSubstr("name a mesh"));
    EXPECT_THAT(refusal(R"("type": "mesh", "mesh": "builtin:cub")"),
                HasSubstr("did you mean 'builtin:cube'"));
    EXPECT_THAT(refusal(R"("type": "ribbon", "ribbon": {"seconds": 2})"),
                HasSubstr("the type 'trail'"));
    EXPECT_THAT(refusal(R"("type": "trail", "facing": "velocity")"),
                HasSubstr("'camera', 'axis' or 'flat'"));
    EXPECT_THAT(refusal(R"("flipbook": {"columns": 2, "frames": 3})"),
                HasSubstr("the grid has only 2"));
    EXPECT_THAT(refusal(R"("flipbook": {"rate": 3})"), HasSubstr(R"("play": "rate")"));
    EXPECT_THAT(refusal(R"("flipbook": {}, "scroll": [1, 0])"), HasSubstr("no flipbook"));
    EXPECT_THAT(refusal(R"("pivot": [0, 0, 1])"), HasSubstr("needs two parts"));
    EXPECT_THAT(refusal(R"("layer": 0.5)"), HasSubstr("a whole number from -1000 to 1000"));
    EXPECT_THAT(refusal(R"("erosion": "along")"), HasSubstr("only in the 'width' and 'color'"));
    EXPECT_EQ(refusal(R"("type": "none", "stretch": 1)"), "accepted");
}

} // namespace
} // namespace motes::test
