#include "support/effects.hpp"
#include "support/scratch_folder.hpp"

#include <motes/vector_field.hpp>

#include <functional>

namespace motes::test {
namespace {

using testing::HasSubstr;

/// Samples a function at the middles of 4 x 5 x 8 cells, between (-2, -2, -4) and (2, 3, 4).
VectorField field_of(const std::function<Vec3(Vec3)>& function) {
    VectorField field{{4, 5, 8}, {{-2, -2, -4}, {2, 3, 4}}};
    for (int i = 0; i < 4 * 5 * 8; ++i) {
        const auto middle = [](int cell, int least) {
            return static_cast<float>(cell + least) + 0.5F;
        };
        field.vectors.push_back(
            function({middle(i % 4, -2), middle(i / 4 % 5, -2), middle(i / 20, -4)}));
    }
    return field;
}

CompiledEffect in_field(const VectorField& field, const std::string& emitter,
                        const std::string& settings, std::string_view effect = {}) {
    const Result<CompiledEffect> read = read_effect(
        effect_text(emitter + R"(, "update": [{"type": "vector_field", "file": "a.fga")" +
                        settings + "}]",
                    effect),
        {.loaders = {.vector_field = [&](std::string_view) { return field; }}});
    if (!read) throw std::runtime_error(read.error().text());
    return *read;
}

std::string one_at(const std::string& position) {
    return burst_of(1, R"("start": {"life": 99, "position": )" + position + "}");
}

/// What a field that holds each cell's own middle gives at a point.
Vec3 looked_up(const std::string& point, const std::string& settings = {},
               std::string_view effect = {}, const PlayOptions& options = {}) {
    const VectorField places = field_of([](Vec3 p) { return p; });
    return after_steps(in_field(places, one_at(point), R"(, "strength": 60)" + settings, effect), 1,
                       options)
        .at(0)
        .velocity;
}

TEST(FieldModule, IsExactForAProductOfCoordinates) {
    const auto function = [](Vec3 p) { return Vec3{p.x * p.y * p.z, p.y - p.z, 1 + p.x * p.z}; };
    const std::string cloud = burst_of(
        500,
        R"("shape": {"type": "box", "size": [3, 3, 7]}, "start": {"attributes": {"at": "position"}},
        "over_life": {"color": "at + 4"})");
    for (const Particle& p :
         after_steps(in_field(field_of(function), cloud, R"(, "strength": 60)"), 1))
        ASSERT_THAT(p.velocity, is_near(function({p.color.r - 4, p.color.g - 4, p.color.b - 4})));
}

TEST(FieldModule, HoldsItsLastCellsUpToItsBoundsAndEndsThere) {
    EXPECT_THAT(looked_up("[1.9, 2.9, -3.9]"), is_near({1.5, 2.5, -3.5}));
    for (const char* outside : {"[2.1, 0, 0]", "[0, -2.1, 1]", "[1, 1, 4.1]", "[1e30, 0, 0]"})
        EXPECT_EQ(looked_up(outside), Vec3{});
}

TEST(FieldModule, TilesWithNoSeam) {
    EXPECT_THAT(looked_up("[9, -9, 19]", R"(, "tile": true)"), is_near({1, 1, 3}));
    EXPECT_THAT(looked_up("[2, 3, 3.75]", R"(, "tile": true)"), is_near({0, 0.5, 1.75}));
}

TEST(FieldModule, IsPlacedByItsSettingsAndItsInstance) {
    EXPECT_THAT(looked_up("[11, 1, 1]", R"(, "position": [10, 0, 0])"), is_near({1, 1, 1}));
    EXPECT_THAT(looked_up("[0.25, 0, 1]", R"(, "size": [1, 10, 0])"), is_near({1, 0.5, 1}));
    const PlayOptions posed{
        .position = {50, 0, 0}, .rotation = rotation_about({0, 0, 1}, 90), .scale = 2};
    EXPECT_THAT(looked_up("[1, 0.5, 3]", "", {}, posed), is_near({-1, 2, 6}));
    EXPECT_EQ(looked_up("[1, 0.5, 3]", R"(, "anchor": "world")", {}, posed), Vec3{});
    EXPECT_THAT(looked_up("[1, 2]", "", flat), is_near({1, 2, 0}));
}

TEST(FieldModule, TurnsTheAxesOfItsFile) {
    const VectorField field = field_of([](Vec3 p) { return Vec3{1, p.y + 10, p.z + 20}; });
    const auto seen = [&](const std::string& axes) {
        return after_steps(in_field(field, one_at("[0, 0.5, 1]"),
                                    R"(, "strength": 60, "axes": ")" + axes + '"'),
                           1)
            .at(0)
            .velocity;
    };
    EXPECT_THAT(seen("y_up_left_handed"), is_near({1, 10.5, -19}));
    EXPECT_THAT(seen("z_up"), is_near({1, 20.5, -9}));
    EXPECT_THAT(seen("z_up_left_handed"), is_near({1, 20.5, 11}));
}

TEST(FieldModule, AsAForceMakesASpringAndAsAVelocityACircle) {
    const VectorField spring = field_of([](Vec3 p) { return Vec3{-4 * p.x, 0, 0}; });
    EXPECT_NEAR(after_steps(in_field(spring, one_at("[1, 0, 0]"), ""), 120).at(0).position.x,
                std::cos(4), 1e-3);

    const VectorField eddy = field_of([](Vec3 p) { return Vec3{-p.y, p.x, 0}; });
    for (const std::string_view effect : {std::string_view(), flat}) {
        const Particle p =
            after_steps(in_field(eddy, one_at("[1, 0, 0]"), R"(, "mode": "velocity")", effect), 600)
                .at(0);
        EXPECT_THAT(p.position, is_near({std::cos(10.0F), std::sin(10.0F), 0}, 1e-3F));
        EXPECT_THAT(p.velocity, is_near({-p.position.y, p.position.x, 0}));
    }
}

TEST(FieldModule, ThatIsBuiltInCarriesParticlesRoundAndKeepsThem) {
    const std::vector<Particle> particles = after_steps(
        effect_of(burst_of(
            4000, R"("shape": {"type": "box", "size": [1.2, 1.6, 1.2]}, "start": {"life": 99},
        "update": [{"type": "vector_field", "file": "builtin:convection", "mode": "velocity"}])")),
        600);
    EXPECT_EQ(share_of(particles, [](auto& p) { return std::abs(p.position.y) < 1; }), 1);
    EXPECT_NEAR(share_of(particles, [](auto& p) { return p.velocity.y > 0; }), 0.45, 0.15);
}

TEST(FieldModule, LoadsFromBesideItsEffectOnceAndNamesBothPlacesOfAFault) {
    const ScratchFolder folder;
    const std::string module = R"({"type": "vector_field", "file": "fields/up.fga"})";
    const std::string text =
        effect_text(one_at("[0, 0, 0]") + ",\n\"update\": [" + module + ", " + module + "]");
    const std::string up = "1,1,1, -1,-1,-1, 1,1,1, 0,30,0";
    const std::filesystem::path file = folder.write("a.json", text);
    folder.write("fields/up.fga", up);
    EXPECT_THAT(after_steps(*load_effect(file), 1).at(0).velocity, is_near({0, 1, 0}));

    std::vector<std::string> asked;
    const FileReader archive = [&](std::string_view path) -> Result<std::string> {
        return asked.emplace_back(path).ends_with(".fga") ? up : text;
    };
    EXPECT_TRUE(load_effect_from(archive, "fx/a.json"));
    EXPECT_THAT(asked, testing::ElementsAre("fx/a.json", "fx/fields/up.fga"));

    folder.write("fields/up.fga", "1,1,1,\n-1,-1,-1,\n1,1,1,\n0,up,0");
    const Error error = load_effect(file).error();
    EXPECT_EQ(error.line, 2U);
    EXPECT_THAT(error.message, HasSubstr("up.fga:4:3: 'up' is not a number"));
    EXPECT_THAT(read_effect(text).error().message, HasSubstr("no loader"));
}

} // namespace
} // namespace motes::test
