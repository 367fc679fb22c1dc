#include "import/import_test_base.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>
#include <sstream>

namespace motes::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::FloatNear;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::StartsWith;

using Pair = std::array<double, 2>;
using Sections = std::map<std::string, std::string>; ///< Titles, and the lines under them.

const std::vector<Pair> rising{{0, 0}, {1, 1}};

std::string ranged(Pair low) {
    std::ostringstream text;
    text << "lowMin: " << low[0] << "\nlowMax: " << low[1] << '\n';
    return text.str();
}

/// Each key is a time and a scaling.
std::string scaled(Pair low, Pair high, const std::vector<Pair>& keys = {{0, 1}},
                   bool relative = false) {
    std::ostringstream text;
    text << ranged(low) << "highMin: " << high[0] << "\nhighMax: " << high[1]
         << "\nrelative: " << std::boolalpha << relative << '\n';
    for (const auto& [name, part] : {std::pair{"scaling", 1}, {"timeline", 0}}) {
        text << name << "Count: " << keys.size() << '\n';
        for (std::size_t i = 0; i < keys.size(); ++i)
            text << name << i << ": " << keys[i][part] << '\n';
    }
    return text.str();
}

std::string steady(double value) {
    return scaled({0, 0}, {value, value});
}

std::string active(const std::string& lines) {
    return "active: true\n" + lines;
}

/// Those that `on` names are true.
std::string options_with(std::string_view on, const std::string& more = "") {
    std::string text;
    for (const char* key : {"attached", "continuous", "aligned", "additive", "behind"}) {
        text.append(key).append(on.find(key) == std::string::npos ? ": false\n" : ": true\n");
    }
    return text + more;
}

/// Unless `changes` say otherwise, one white particle, 10 pixels wide, rests for 1 s.
std::string gdx_text(const Sections& changes = {}) {
    const std::string off = "active: false\n";
    const std::vector<std::pair<std::string, std::string>> sections{
        {"Delay", off},
        {"Duration", ranged({90, 90})},
        {"Count", "min: 0\nmax: 5000\n"},
        {"Emission", steady(0)},
        {"Life", steady(1000)},
        {"Life Offset", off},
        {"X Offset", off},
        {"Y Offset", off},
        {"Spawn Shape", "shape: point\n"},
        {"Spawn Width", steady(0)},
        {"Spawn Height", steady(0)},
        {"X Scale", steady(10)},
        {"Y Scale", off},
        {"Velocity", off},
        {"Angle", off},
        {"Rotation", off},
        {"Wind", off},
        {"Gravity", off},
        {"Tint",
         "colorsCount: 3\ncolors0: 1\ncolors1: 1\ncolors2: 1\ntimelineCount: 1\ntimeline0: 0\n"},
        {"Transparency", steady(1)},
        {"Options", options_with("")},
        {"Image Paths", "red.png\n"}};
    std::string text = "dot\n";
    for (const auto& [title, lines] : sections) {
        text.append("- ").append(title).append(" - \n").append(
            changes.contains(title) ? changes.at(title) : lines);
    }
    return text;
}

class Gdx : public ImportTest {
protected:
    void SetUp() override {
        ImportTest::SetUp();
        file_name = "a.p";
        write("red.png", plain_png(8, 4, red));
        write("green.png", plain_png(8, 4, green));
        write("blue.png", plain_png(4, 12, blue));
    }

    CompiledEffect effect(const Sections& changes) {
        return import_bytes(gdx_text(changes)).effect;
    }
    std::vector<Particle> play(const Sections& changes, double seconds) {
        return particles_at(effect(changes), seconds);
    }
    Sprite sprite(const Sections& changes, double seconds) {
        return sprites_at(effect(changes), seconds).at(0);
    }

    /// With 4,000 particles born at once.
    std::vector<Particle> crowd(Sections changes, double seconds) {
        changes["Count"] = "min: 4000\nmax: 4000\n";
        return play(changes, seconds);
    }
};

double deviation(const std::vector<Particle>& particles, float Vec3::* axis) {
    double squares = 0;
    for (const Particle& p : particles) squares += p.position.*axis * p.position.*axis;
    return std::sqrt(squares / static_cast<double>(particles.size()));
}

TEST_F(Gdx, EveryGenerationOfTheFileGivesTheSameEffect) {
    const std::string text = gdx_text();
    const Imported usual = import_bytes(text);
    EXPECT_EQ(usual.format, "libgdx");
    for (const std::string& other : {
             text,
             gdx_text({{"Options", options_with("", "premultipliedAlpha: false\n")}}),
             gdx_text({{"Options",
                        options_with("", "premultipliedAlpha: FALSE\nspriteMode: single\n")}}),
             gdx_text({{"Life", steady(1000) + "independent: false\n"},
                       {"Life Offset", "active: false\nindependent: false\n"}}),
             replaced(text, "Image Paths", "Image Path"),
             replaced(replaced(text, "- Y Scale - \nactive: false\n", ""), "X Scale", "Scale"),
             replaced(text, "highMin: 1000", "highMin: 1.0E3"),
             "\xEF\xBB\xBF" + text + "\n\n\n",
         }) {
        EXPECT_TRUE(import_bytes(other).effect.source() == usual.effect.source()) << other;
        EXPECT_THAT(warnings_in(other), IsEmpty());
    }
}

TEST_F(Gdx, EmittersAreApartByAnyEmptyLinesAndLineEnding) {
    const std::string text = gdx_text() + "\n\n" + gdx_text({{"Image Paths", "blue.png\n"}});
    const Effect two = import_bytes(text).effect.source();
    EXPECT_THAT(two.emitters,
                ElementsAre(Field(&Emitter::name, "dot"), Field(&Emitter::name, "dot 2")));
    std::string crlf;
    for (const char c : text) crlf += c == '\n' ? "\r\n" : std::string{c};
    for (const std::string& other :
         {crlf, replaced(text, "\n\n\n", "\n\n"), replaced(text, "\n\n\n", "\n")}) {
        EXPECT_TRUE(import_bytes(other).effect.source() == two);
    }
}

TEST_F(Gdx, ALifeIsDrawnForEachCycleUnlessItIsIndependent) {
    const auto lives = [&](const std::string& life) {
        std::set<float> found;
        const Sections changes{{"Life", life},
                               {"Emission", steady(100)},
                               {"Duration", ranged({500, 500})},
                               {"Options", options_with("continuous")}};
        for (const Particle& p : play(changes, 1.25)) found.insert(p.life);
        return found;
    };
    const std::string range = scaled({0, 0}, {2000, 3000});
    EXPECT_THAT(lives(range), AllOf(SizeIs(3), Each(FloatNear(2.5, 0.5))));
    EXPECT_THAT(lives(range + "independent: true\n"), SizeIs(testing::Gt(100)));
    EXPECT_THAT(lives(scaled({2000, 2000}, {4000, 5000}, rising)), Each(FloatNear(3.5, 1.5)));
}

TEST_F(Gdx, BirthsFollowTheClockOfWholeMilliseconds) {
    // 100 ms take 7 frames, and the first frame has one more.
    EXPECT_THAT(play({{"Emission", steady(250)}, {"Duration", ranged({100, 100})}}, 0.5),
                SizeIs(30));
    const Sections stream{
        {"Emission", steady(90)}, {"Life", steady(9000)}, {"Options", options_with("continuous")}};
    EXPECT_NEAR(static_cast<double>(play(stream, 4).size()), 1 + 4 * 85, 2);
}

TEST_F(Gdx, AContinuousEmitterWaitsInEveryCycle) {
    const CompiledEffect pulsing = effect({{"Delay", active(ranged({500, 500}))},
                                           {"Duration", ranged({200, 200})},
                                           {"Emission", steady(250)},
                                           {"Life", steady(9000)},
                                           {"Options", options_with("continuous")}});
    const auto count = [&](double time) {
        return static_cast<double>(particles_at(pulsing, time).size());
    };
    EXPECT_EQ(count(0.45), 0);
    EXPECT_NEAR(count(0.8), 55, 1);
    EXPECT_EQ(count(1.2), count(0.8));
    EXPECT_NEAR(count(1.6), 109, 1);
}

TEST_F(Gdx, TimeAtARateOfZeroComesOutAsABurst) {
    const Sections changes{{"Emission", scaled({0, 0}, {100, 100}, {{0, 0}, {0.5, 0}, {0.501, 1}})},
                           {"Duration", ranged({1000, 1000})}};
    EXPECT_THAT(play(changes, 0.45), SizeIs(1));
    EXPECT_NEAR(static_cast<double>(play(changes, 0.6).size()), 61, 3);
}

TEST_F(Gdx, MinIsKeptAliveOnlyWhileEmitting) {
    Sections changes{{"Count", "min: 20\nmax: 50\n"},
                     {"Duration", ranged({1000, 1000})},
                     {"Life", scaled({0, 0}, {200, 400}) + "independent: true\n"}};
    for (const double time : {0.05, 0.35, 0.9}) EXPECT_THAT(play(changes, time), SizeIs(20));
    EXPECT_THAT(play(changes, 1.5), IsEmpty());
    changes["Emission"] = steady(10);
    changes["Life"] = steady(300);
    EXPECT_NEAR(static_cast<double>(play(changes, 0.8).size()), 20, 1);
    EXPECT_THAT(warnings_in(gdx_text(changes)), ElementsAre(HasSubstr("'min' is approximated")));
}

TEST_F(Gdx, ShapesHaveTheirSpread) {
    Sections changes{{"Spawn Shape", "shape: ellipse\nedges: false\nside: top\n"},
                     {"Spawn Width", steady(200)},
                     {"Spawn Height", steady(50)}};
    EXPECT_NEAR(deviation(crowd(changes, 0.1), &Vec3::x), 50, 1.5);
    EXPECT_NEAR(deviation(crowd(changes, 0.1), &Vec3::y), 12.5, 0.4);
    changes["Spawn Shape"] = "shape: square\n";
    EXPECT_NEAR(deviation(crowd(changes, 0.1), &Vec3::x), 200 / std::sqrt(12), 1.5);
    changes["Spawn Shape"] = "shape: line\n";
    changes["Y Offset"] = active(scaled({7, 7}, {99, 99}));
    for (const Particle& p : crowd(changes, 0.1)) {
        ASSERT_GE(p.position.x, 0);
        ASSERT_NEAR(p.position.y, 7 + p.position.x / 4, 1e-3);
    }
}

TEST_F(Gdx, TheTopEdgeOfAnEllipseIsItsLowerHalfAndParticlesFlyOut) {
    const Sections changes{{"Spawn Shape", "shape: ellipse\nedges: true\nside: top\n"},
                           {"Spawn Width", steady(20)},
                           {"Spawn Height", steady(20)},
                           {"Velocity", active(steady(100))},
                           {"Angle", active(steady(90))}};
    for (const Particle& p : crowd(changes, 0.5)) {
        ASSERT_LE(p.position.y, 0);
        ASSERT_NEAR(std::hypot(p.position.x, p.position.y), 60, 0.01);
    }
}

TEST_F(Gdx, SpeedAndAngleAreReadInEveryStep) {
    EXPECT_THAT(play({{"Velocity", active(scaled({100, 100}, {300, 300}, rising))}}, 0.5),
                ElementsAre(is_at(75, 0, 0.05)));
    // Half a circle, whose length is 50.
    const Sections turning{{"Velocity", active(steady(100))},
                           {"Angle", active(scaled({0, 0}, {360, 360}, rising))}};
    EXPECT_THAT(play(turning, 0.5), ElementsAre(is_at(0, 100 / std::numbers::pi, 0.15)));
    options.scale = 0.1;
    EXPECT_THAT(play(turning, 0.5), ElementsAre(AllOf(is_at(0, 10 / std::numbers::pi, 0.015),
                                                      Field(&Particle::size, 1))));
}

TEST_F(Gdx, OneDrawServesEveryKeyOfACurve) {
    const Sections changes{
        {"Velocity", active(scaled({0, 0}, {100, 200}, {{0, 1}, {0.25, 0.5}, {0.5, 1}}))}};
    for (const Particle& p : crowd(changes, 0.75)) {
        ASSERT_NEAR(p.position.x, p.velocity.x * 0.625, 0.1);
    }
}

TEST_F(Gdx, WindAndGravityAreVelocitiesAndNeedVelocity) {
    Sections changes{{"Wind", active(steady(20))},
                     {"Gravity", active(scaled({0, 0}, {-80, -80}, rising))}};
    EXPECT_THAT(play(changes, 0.5), ElementsAre(is_at(0, 0)));
    EXPECT_THAT(warnings_in(gdx_text(changes)),
                ElementsAre(HasSubstr("Wind is ignored"), HasSubstr("Gravity is ignored")));
    changes["Velocity"] = active(steady(0));
    EXPECT_THAT(play(changes, 0.5), ElementsAre(is_at(10, -10)));
    changes["Gravity"] = active(scaled({0, 0}, {-80, -80}, {{0, 0}, {0.25, 1}}));
    EXPECT_THAT(play(changes, 0.5), ElementsAre(is_at(10, -30, 0.06)));
}

TEST_F(Gdx, ALifeOffsetStartsAParticlePartOfTheWay) {
    const Sections changes{{"Life Offset", active(steady(400))},
                           {"Velocity", active(steady(100))},
                           {"X Offset", active(scaled({5, 5}, {0, 0}))},
                           {"X Scale", scaled({0, 0}, {10, 10}, rising)}};
    EXPECT_THAT(play(changes, 0.1),
                ElementsAre(AllOf(is_at(55, 0), Field(&Particle::size, FloatNear(5, 1e-3F)))));
    EXPECT_THAT(play(changes, 0.65), IsEmpty());
}

TEST_F(Gdx, RotationIsAnAngleToWhichAlignedAddsTheHeading) {
    Sections changes{{"Rotation", active(scaled({10, 10}, {40, 40}, rising, true))},
                     {"Velocity", active(steady(1))},
                     {"Angle", active(scaled({20, 20}, {60, 60}, rising))}};
    EXPECT_NEAR(sprite(changes, 0.5).angle, 30, 0.01);
    changes["Options"] = options_with("aligned");
    EXPECT_NEAR(sprite(changes, 0.5).angle, 70, 0.01);
    changes["Rotation"] = active(steady(10));
    EXPECT_NEAR(sprite(changes, 0.5).angle, 10, 0.01);
    EXPECT_THAT(warnings_in(gdx_text(changes)), ElementsAre(HasSubstr("'aligned' is ignored")));

    changes["Angle"] = active(scaled({0, 0}, {0, 90}));
    for (const Particle& p : crowd(changes, 0.1)) {
        ASSERT_NEAR(p.rotation,
                    10 + std::atan2(p.velocity.y, p.velocity.x) * 180 / std::numbers::pi, 0.01);
    }
}

TEST_F(Gdx, HeightFollowsTheImageOrTheYScale) {
    EXPECT_NEAR(sprite({}, 0.5).height, 5, 1e-3);
    Sections changes{{"Y Scale", active(scaled({0, 0}, {60, 60}, rising))}};
    EXPECT_NEAR(sprite(changes, 0.5).height, 30, 1e-3);
    changes["X Scale"] = scaled({8, 8}, {0, 0}, rising);
    EXPECT_NEAR(sprite(changes, 0.25).width, 6, 1e-3);
    EXPECT_NEAR(sprite(changes, 0.25).height, 15, 1e-3);
}

TEST_F(Gdx, TintAndTransparencyRunOverLife) {
    const Color color =
        play(
            {{"Tint", "colorsCount: 6\ncolors0: 1\ncolors1: 0\ncolors2: 0\ncolors3: 0\ncolors4: 0\n"
                      "colors5: 1\ntimelineCount: 2\ntimeline0: 0\ntimeline1: 0.5\n"},
             {"Transparency", scaled({1, 1}, {0.2, 0.2}, rising, true)}},
            0.25)
            .at(0)
            .color;
    EXPECT_THAT(color, testing::FieldsAre(FloatNear(0.5, 1e-4F), 0, FloatNear(0.5, 1e-4F),
                                          FloatNear(0.8F, 1e-4F)));
}

TEST_F(Gdx, BlendsAreNamedAndAPremultipliedImageIsNotMultipliedAgain) {
    EXPECT_EQ(sprite({}, 0.1).blend, blend::alpha);
    EXPECT_EQ(sprite({{"Options", options_with("additive")}}, 0.1).blend, blend::add);
    write("red.png", plain_png(2, 2, {51, 17, 0, 51}));
    EXPECT_THAT(sprite({{"Options", options_with("", "premultipliedAlpha: true\n")}}, 0.1).texel,
                ElementsAre(255, 85, 0, 51));
}

TEST_F(Gdx, AnImageFromAnotherComputerIsFoundByItsName) {
    for (const char* path : {"C:\\Users\\me\\art\\blue.png\n", "/Users/me/My Game/blue.png\n"}) {
        EXPECT_EQ(sprite({{"Image Paths", path}}, 0.1).texel, blue);
    }
    EXPECT_THAT(warnings_in(gdx_text({{"Image Paths", "/art/gone.png\n"}})),
                ElementsAre(AllOf(HasSubstr("'gone.png'"), HasSubstr("default texture"))));
}

TEST_F(Gdx, AnimatedImagesPlayOnceAtTheScaleOfTheFirst) {
    Sections changes{{"Options", options_with("", "spriteMode: animated\n")},
                     {"Image Paths", "red.png\ngreen.png\nblue.png\n"}};
    EXPECT_EQ(sprite(changes, 0.3).texel, red);
    EXPECT_EQ(sprite(changes, 0.4).texel, green);
    EXPECT_EQ(sprite(changes, 0.95).texel, blue);
    EXPECT_NEAR(sprite(changes, 0.95).height, 12 * 10.0 / 8, 1e-3);
    changes["Life Offset"] = active(steady(500));
    EXPECT_EQ(sprite(changes, 0.1).texel, green);
}

TEST_F(Gdx, RandomImagesKeepTheirOwnProportions) {
    std::map<std::array<int, 4>, int> seen;
    const CompiledEffect mixed = effect({{"Options", options_with("", "spriteMode: random\n")},
                                         {"Image Paths", "red.png\nblue.png\n"},
                                         {"Count", "min: 400\nmax: 400\n"}});
    for (const Sprite& each : sprites_at(mixed, 0.5)) {
        ++seen[each.texel];
        ASSERT_NEAR(each.width, 10, 1e-3);
        ASSERT_NEAR(each.height, each.texel == red ? 5 : 30, 1e-3);
    }
    EXPECT_NEAR(seen[red], 200, 30);
    EXPECT_EQ(seen[red] + seen[blue], 400);
}

TEST_F(Gdx, AttachedParticlesMoveWithTheEmitter) {
    EXPECT_EQ(effect({{"Options", options_with("attached")}}).source().emitters[0].space,
              Space::local);
}

TEST_F(Gdx, WhatIsLostIsReported) {
    const std::vector<std::pair<Sections, std::string>> cases{
        {{{"Options", options_with("behind")}}, "'behind' is ignored"},
        {{{"Options", options_with("", "glow: 1\n")}}, "'glow' has no meaning"},
        {{{"Delay", "active: yes\n"}}, "a.p:3:9: 'active' is 'yes'"},
        {{{"Delay", "active: false\n- Noise -\n"}}, "a.p:4:1: the section 'Noise' is unknown"},
        {{{"Image Paths", "red.png\nblue.png\n"}}, "only the first image"},
        {{{"Image Paths", ""}}, "has no image"},
        {{{"Emission", scaled({-9, -9}, {9, 9}, rising)}}, "Emission is negative"},
        {{{"X Scale", steady(-4)}}, "not mirrored"},
        {{{"Count", "min: 0\nmax: 0\n"}}, "nothing is emitted"},
        {{{"Spawn Shape", "shape: line\n"}, {"Spawn Width", scaled({0, 0}, {1, 9})}},
         "once in each cycle"},
    };
    for (const auto& [changes, cause] : cases)
        EXPECT_THAT(warnings_in(gdx_text(changes)), ElementsAre(HasSubstr(cause)));
}

TEST_F(Gdx, AFaultGivesItsPlaceAndCause) {
    const std::string text = gdx_text();
    const auto fault = [&](const char* from, const char* to) {
        return error_of(replaced(text, from, to));
    };
    EXPECT_THAT(fault("lowMin: 90", "lowMin: 90,5"), StartsWith("a.p:5:9: 'lowMin' is '90,5'"));
    EXPECT_THAT(fault("lowMin: 90", "lowMin: NaN"), StartsWith("a.p:5:9: 'lowMin' is 'NaN'"));
    EXPECT_THAT(fault("lowMin: 90", "lowMin 90"), StartsWith("a.p:5:1: expected 'key: value'"));
    EXPECT_THAT(fault("lowMin: 90", "lowMax: 90"),
                StartsWith("a.p:6:1: the key 'lowMax' is repeated"));
    EXPECT_THAT(fault("min: 0\n", ""), StartsWith("a.p:7:1: the section 'Count' has no 'min'"));
    EXPECT_THAT(fault("- Wind - \nactive: false\n", ""), HasSubstr("no section '- Wind -'"));
    EXPECT_THAT(fault("point", "piont"), HasSubstr("did you mean 'point'?"));
    EXPECT_THAT(fault("scalingCount: 1", "scalingCount: 900000000"), HasSubstr("limit of 1024"));
    EXPECT_THAT(fault("scalingCount: 1", "scalingCount: 2\nscaling1: 1"),
                HasSubstr("'scalingCount' of 1, not 2"));
    for (std::size_t size = text.find("active"); size < text.find("red.png") - 2; ++size) {
        EXPECT_THAT(error_of(text.substr(0, size)),
                    testing::ContainsRegex("^a.p:[0-9]+:1: .*cut short"));
    }
}

} // namespace
} // namespace motes::test
