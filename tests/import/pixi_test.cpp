#include "import/import_test_base.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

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

/// A config whose particles live for 1 s. Single quotes stand for double ones.
std::string config(const std::string& fields) {
    std::string text = "{'lifetime': {'min': 1, 'max': 1},\n" + fields + "}";
    std::ranges::replace(text, '\'', '"');
    return text;
}

/// Of version 5, from types and their configs. Unless `more` says otherwise, it has one particle.
std::string with(const std::vector<std::pair<std::string, std::string>>& behaviors,
                 const std::string& more = "") {
    std::string list;
    for (const auto& [type, fields] : behaviors) {
        list.append("{'type': '")
            .append(type)
            .append("', 'config': {")
            .append(fields)
            .append("}},");
    }
    return config(more + "'behaviors': [" + list + "]");
}

const std::string crowd = "'particlesPerWave': 1000, ";

class Pixi : public ImportTest {
protected:
    void SetUp() override {
        ImportTest::SetUp();
        file_name = "a.json";
        write("red.png", plain_png(8, 4, red));
        write("green.png", plain_png(8, 4, green));
        write("blue.png", plain_png(4, 12, blue));
    }

    std::vector<Particle> play(const std::string& text, double seconds) {
        return particles_at(import_bytes(text).effect, seconds);
    }
    Particle first(const std::string& text, double seconds) { return play(text, seconds).at(0); }
    std::vector<Sprite> sprites(const std::string& text, double seconds) {
        return sprites_at(import_bytes(text).effect, seconds);
    }
};

TEST_F(Pixi, ALegacyConfigHasATexture64PixelsWideOrTheOnesThatAreGiven) {
    const std::string text =
        config("'scale': {'start': 0.5, 'end': 0.5}, 'particlesPerWave': 3, 'orderedArt': true");
    EXPECT_EQ(import_bytes(text).format, "pixi");
    EXPECT_EQ(first(text, 0.5).size, 32);
    EXPECT_THAT(warnings_in(text), ElementsAre(HasSubstr("--texture")));

    options.textures = {(folder / "blue.png").string()};
    EXPECT_THAT(sprites(text, 0.5), Each(testing::FieldsAre(2, 6, 0, blue, blend::alpha)));
    EXPECT_THAT(warnings_in(text), IsEmpty());
    options.textures.push_back((folder / "red.png").string());
    EXPECT_THAT(sprites(text, 0.5),
                ElementsAre(Field(&Sprite::texel, blue), Field(&Sprite::texel, red),
                            Field(&Sprite::texel, blue)));
    options.textures = {"gone.png"};
    EXPECT_THAT(error_of(text), HasSubstr("gone.png"));
}

TEST_F(Pixi, ALegacyConfigIsItsBehaviours) {
    const std::string legacy = config(
        "'alpha': {'start': 1, 'end': 0}, 'color': {'start': '#ff0000', 'end': '0x0000FF'}, "
        "'blendMode': 'ADD',"
        "'scale': {'start': 1, 'end': '2', 'minimumScaleMultiplier': 0.5}, "
        "'minimumSpeedMultiplier': 0.25,"
        "'speed': {'list': [{'time': 0, 'value': 9}, {'time': 1, 'value': 3}]}, 'maxSpeed': null,"
        "'startRotation': {'min': 1, 'max': 2}, 'rotationSpeed': {'min': 3, 'max': 4},"
        "'spawnType': 'ring', 'spawnCircle': {'x': 1, 'y': 2, 'r': 9, 'minR': 5}");
    const std::string modern =
        with({{"spawnShape", "'type': 'torus', 'data': {'x': 1, 'y': 2, 'radius': 9, "
                             "'innerRadius': 5, 'affectRotation': true}"},
              {"moveSpeed", "'speed': {'start': 9, 'end': 3}, 'minMult': 0.25"},
              {"rotation", "'minStart': 1, 'maxStart': 2, 'minSpeed': 3, 'maxSpeed': 4"},
              {"alpha", "'alpha': {'start': 1, 'end': 0}"},
              {"color", "'color': {'start': 'ff0000', 'end': 'ff0000ff'}"},
              {"scale", "'scale': {'start': 1, 'end': 2}, 'minMult': 0.5"},
              {"blendMode", "'blendMode': 'add'"}});
    EXPECT_TRUE(import_bytes(legacy).effect.source() == import_bytes(modern).effect.source());
    EXPECT_THAT(
        first(legacy, 0.5).color,
        testing::FieldsAre(FloatNear(0.5, 1e-4F), 0, FloatNear(0.5, 1e-4F), FloatNear(0.5, 1e-4F)));
}

TEST_F(Pixi, AnEmitterLifetimeOfZeroIsEndlessAndAnyOtherLosesItsLastWave) {
    for (const std::string life : {"0", "-1"}) {
        EXPECT_THAT(play(config("'frequency': 0.25, 'emitterLifetime': " + life), 20.1), SizeIs(4));
    }
    EXPECT_THAT(
        play(config("'frequency': 0.25, 'emitterLifetime': 0.75, 'particlesPerWave': 5"), 0.9),
        SizeIs(10));
    EXPECT_THAT(play(config("'frequency': 0.001, 'emitterLifetime': 0.1005"), 0.9), SizeIs(100));
    EXPECT_THAT(play(config("'frequency': 0.25, 'emitterLifetime': 0.25"), 0.1), IsEmpty());
    EXPECT_THAT(play(config("'frequency': 0.0001, 'maxParticles': 70"), 0.5), SizeIs(70));
}

TEST_F(Pixi, EachTryHasItsChance) {
    for (const std::string& tries :
         {crowd + "'frequency': 5", std::string("'frequency': 0.001, 'emitterLifetime': 1")}) {
        EXPECT_NEAR(static_cast<double>(play(config("'spawnChance': 0.2, " + tries), 0.98).size()),
                    200, 40);
    }
}

TEST_F(Pixi, AListWithOneKeyIsAConstantAndAShortOneHoldsItsLastValue) {
    const auto alpha = [&](const std::string& list, double time) {
        return first(with({{"alpha", "'alpha': {" + list + "}"}}), time).color.a;
    };
    EXPECT_EQ(alpha("'list': [{'time': 0, 'value': 0.25}]", 0.5), 0.25);
    const std::string keys = "'list': [{'time': 0, 'value': 1}, {'time': 0.5, 'value': 0.5}]";
    EXPECT_NEAR(alpha(keys, 0.25), 0.75, 1e-4);
    EXPECT_EQ(alpha(keys, 0.9), 0.5);
    EXPECT_EQ(alpha(keys + ", 'isStepped': true", 0.4), 1);
    EXPECT_EQ(alpha(keys + ", 'isStepped': true", 0.6), 0.5);
    EXPECT_NEAR(
        alpha("'isStepped': true, 'list': [{'time': 0, 'value': 1}, {'time': 1, 'value': 0}]", 0.4),
        0.6, 1e-4);
}

TEST_F(Pixi, AListsEaseComesAfterTheEmitters) {
    // The first is t squared. The second is a straight line through (0.5, 0.8).
    const std::string text =
        with({{"alpha", "'alpha': {'start': 0, 'end': 1, 'ease': [{'s': 0, 'cp': 0.4, 'e': 0.8}, "
                        "{'s': 0.8, 'cp': 0.9, 'e': 1}]}"},
              {"moveSpeed", "'speed': {'start': 300, 'end': 0}"}},
             "'ease': [{'s': 0, 'cp': 0, 'e': 1}], ");
    EXPECT_NEAR(first(text, 0.5).color.a, 0.4, 0.006);
    EXPECT_NEAR(first(text, 0.9).color.a, 0.924, 0.006);
    EXPECT_THAT(first(text, 0.5), is_at(300 * (0.5 - 0.125 / 3), 0, 0.8));
}

TEST_F(Pixi, TheRotationAtBirthIsTheHeadingAndSpinDoesNotSteer) {
    const std::string text =
        with({{"moveSpeedStatic", "'min': 100, 'max': 100"},
              {"rotation",
               "'minStart': 270, 'maxStart': 270, 'minSpeed': 40, 'maxSpeed': 40, 'accel': 80"}},
             "'pos': {'x': 3, 'y': 4}, ");
    EXPECT_THAT(first(text, 0.5), is_at(3, 46));
    EXPECT_NEAR(sprites(text, 0.5).at(0).angle, 90 - 20 - 10, 0.01);
    for (const Particle& p :
         play(config(crowd +
                     "'speed': {'start': 9, 'end': 1}, 'startRotation': {'min': 0, 'max': 90}"),
              0.5)) {
        ASSERT_NEAR(p.rotation - 360,
                    std::atan2(p.position.y, p.position.x) * 180 / std::numbers::pi, 0.01);
    }
    const std::string upright = config(
        "'speed': {'start': 10}, 'startRotation': {'min': 90, 'max': 90}, 'noRotation': true");
    EXPECT_THAT(first(upright, 0.5), AllOf(is_at(0, -5), Field(&Particle::rotation, 0)));
}

TEST_F(Pixi, AnAccelerationTurnsTheSpriteAlongItsWayAndHasALimit) {
    const std::string fields =
        "'speed': {'start': 100, 'end': 0}, 'acceleration': {'x': 0, 'y': 200}";
    EXPECT_THAT(first(config(fields), 0.5), is_at(50, -25));
    EXPECT_NEAR(sprites(config(fields), 0.5).at(0).angle, -45, 0.01);
    const Vec3 capped = first(config(fields + ", 'maxSpeed': 110"), 0.9).velocity;
    EXPECT_NEAR(std::hypot(capped.x, capped.y), 110, 200.0 / 60);
}

TEST_F(Pixi, ASpeedOfZeroStopsAParticleForGood) {
    EXPECT_THAT(first(config("'speed': {'start': 0, 'end': 100}"), 0.5), is_at(0, 0));
    EXPECT_THAT(first(config("'speed': {'start': 100, 'end': -100}"), 0.9), is_at(25, 0, 0.05));
    EXPECT_THAT(first(config("'speed': {'start': -100, 'end': -100}"), 0.5), is_at(-50, 0));
}

TEST_F(Pixi, APathIsTurnedByTheHeadingAndRunAtItsSpeed) {
    const std::string steady =
        config("'speed': {'start': 40, 'end': 40}, 'extraData': {'path': 'sin(x / 10) * 20'}");
    EXPECT_THAT(first(steady, 0.5), is_at(20, -20 * std::sin(2)));
    const std::string keys =
        "'list': [{'time': 0, 'value': 0}, {'time': 0.5, 'value': 80}, {'time': 1, 'value': 0}]";
    const auto turned = [](const std::string& speed) {
        return with({{"movePath", "'path': 'x / 5', 'speed': {" + speed + "}"},
                     {"rotationStatic", "'min': 270, 'max': 270"}});
    };
    EXPECT_THAT(first(turned(keys), 0.75), is_at(7, 35));
    EXPECT_THAT(first(turned(keys + ", 'isStepped': true"), 0.75), is_at(4, 20));
    options.scale = 0.5;
    EXPECT_THAT(first(steady, 0.5), is_at(10, -10 * std::sin(2)));
}

TEST_F(Pixi, APathIsJavaScript) {
    const std::vector<std::pair<std::string, double>> cases{
        {"", 2},
        {"x ** 3 - -1", 9},
        {"x^2", NAN},
        {"max(1, x, .5) * PI", 2 * std::numbers::pi},
        {"cosh(x - 1) + sinh(1)", std::numbers::e},
        {"hypot(x, 3, 6)", 7},
        {"log10(50 * x) + cbrt(-8)", 0},
        {"atanh(x / 9) + asinh(x) + log1p(x)", std::atanh(2.0 / 9) + std::asinh(2) + std::log(3)},
        {"$exp(x) / E", std::numbers::e}};
    for (const auto& [path, y] : cases) {
        const std::string text =
            with({{"movePath", "'speed': {'start': 4}, 'path': '" + path + "'"}});
        if (std::isnan(y)) {
            EXPECT_THAT(error_of(text), HasSubstr("the path is malformed"));
        } else {
            EXPECT_THAT(first(text, 0.5), is_at(2, -y)) << path;
        }
    }
}

TEST_F(Pixi, ABurstSpacesEachWaveClockwise) {
    const std::string text =
        with({{"spawnBurst", "'start': 90, 'spacing': 90, 'distance': 10"},
              {"moveSpeedStatic", "'min': 20, 'max': 20"}},
             "'particlesPerWave': 3, 'frequency': 0.4, 'pos': {'x': 1, 'y': 0}, ");
    EXPECT_THAT(play(text, 0.5), ElementsAre(is_at(1, -20), is_at(-19, 0), is_at(1, 20),
                                             is_at(1, -12), is_at(-11, 0), is_at(1, 12)));
}

TEST_F(Pixi, ShapesHaveTheirPlacesAndDensities) {
    const auto points = [&](const std::string& shape) {
        return play(with({{"spawnShape", shape}}, crowd), 0.1);
    };
    const auto count = [](const std::vector<Particle>& all, auto test) {
        return static_cast<double>(std::ranges::count_if(all, test, &Particle::position));
    };
    EXPECT_THAT(points("'type': 'rect', 'data': {'x': 10, 'y': 20, 'w': 4, 'h': 4}"),
                Each(is_at(12, -22, 2)));
    const auto torus = points("'type': 'circle', 'data': {'radius': 10, 'affectRotation': true}");
    EXPECT_NEAR(count(torus, [](Vec3 p) { return std::hypot(p.x, p.y) < 5; }), 500, 50);
    EXPECT_NEAR(torus[0].rotation,
                std::atan2(torus[0].position.y, torus[0].position.x) * 180 / std::numbers::pi,
                0.01);

    const auto chains = points("'type': 'polygonalChain', 'data': [[{'x': 0, 'y': 0}, {'x': 10, "
                               "'y': 0}, {'x': 10, 'y': 10}],"
                               "[{'x': 50, 'y': 5}, {'x': 70, 'y': 5}]]");
    const double on_second = count(chains, [](Vec3 p) { return p.x >= 50 && p.y == -5; });
    EXPECT_NEAR(on_second, 500, 50);
    EXPECT_EQ(
        count(chains, [](Vec3 p) { return (p.x <= 10 && p.y == 0) || (p.x == 10 && p.y <= 0); }),
        1000 - on_second);
}

TEST_F(Pixi, EachParticleHasTheSizeOfItsOwnImage) {
    std::filesystem::create_directory(folder / "art");
    write("art/blue.png", plain_png(6, 12, blue));
    std::set<std::array<int, 4>> seen;
    for (const Sprite& each :
         sprites(with({{"textureRandom", "'textures': ['red', 'art/blue.png', '../far/green.png']"},
                       {"scaleStatic", "'min': 2, 'max': 2"}},
                      crowd),
                 0.5)) {
        seen.insert(each.texel);
        ASSERT_NEAR(each.width, each.texel == blue ? 12 : 16, 1e-3);
        ASSERT_NEAR(each.height, each.texel == blue ? 24 : 8, 1e-3);
    }
    EXPECT_THAT(seen, ElementsAre(blue, green, red));
}

TEST_F(Pixi, AnimationsKeepTheirRateLoopAndRepeats) {
    const auto shown = [&](const std::string& animation, double time) {
        return sprites(with({{"animatedSingle", "'anim': {" + animation + "}"}}), time).at(0).texel;
    };
    const std::string frames = "'textures': ['red', 'green', 'blue'], ";
    EXPECT_EQ(shown(frames + "'framerate': 10", 0.15), green);
    EXPECT_EQ(shown(frames + "'framerate': 10", 0.35), blue);
    EXPECT_EQ(shown(frames + "'framerate': 10, 'loop': true", 0.35), red);
    EXPECT_EQ(shown(frames + "'framerate': -1", 0.5), green);
    const std::string repeats = "'textures': [{'texture': 'red', 'count': 3}, 'green'], ";
    EXPECT_EQ(shown(repeats + "'framerate': -1", 0.7), red);
    EXPECT_EQ(shown(repeats + "'framerate': -1", 0.8), green);
    EXPECT_EQ(shown(repeats + "'framerate': 10, 'loop': true", 0.45), red);

    std::set<std::array<int, 4>> seen;
    const std::string two = "'anims': [{'framerate': -1, 'textures': ['red', 'green']}, "
                            "{'textures': ['green', 'blue']}]";
    for (const Sprite& each : sprites(with({{"animatedRandom", two}}, crowd), 0.25))
        seen.insert(each.texel);
    EXPECT_THAT(seen, ElementsAre(blue, red));
}

TEST_F(Pixi, BlendModesAndTheOrderAreKept) {
    const auto blend_of = [&](const std::string& mode) {
        return sprites(config("'blendMode': '" + mode + "'"), 0.1).at(0).blend;
    };
    EXPECT_EQ(blend_of("Add"), blend::add);
    EXPECT_EQ(blend_of("multiply"), blend::multiply);
    EXPECT_EQ(blend_of("screen"), blend::screen);
    EXPECT_EQ(blend_of("hard light"), blend::alpha);
    const std::string text = with({{"textureOrdered", "'textures': ['red', 'green']"}},
                                  "'frequency': 0.4, 'addAtBack': true, ");
    EXPECT_THAT(sprites(text, 0.5),
                ElementsAre(Field(&Sprite::texel, green), Field(&Sprite::texel, red)));
}

TEST_F(Pixi, WhatIsLostIsReported) {
    options.textures = {"builtin:disc"};
    const std::vector<std::pair<std::string, std::string>> cases{
        {config("'frequncy': 2"),
         "a.json:2:1: the key 'frequncy' is ignored, as in PixiJS; did you mean 'frequency'?"},
        {config("'pos': {'z': 2}"), "a.json:2:9: the key 'z'"},
        {config("'maxSpeed': 2"), "'maxSpeed' is ignored"},
        {config("'emit': false"), "'emit' is ignored"},
        {config("'blendMode': 'overlay'"), "'overlay' is drawn as 'normal'"},
        {config("'ease': [{'s': 0, 'cp': 0, 'e': 1}]"), "approximated"},
        {config("'speed': {'start': 0, 'end': 1}"), "stop for good"},
        {config("'extraData': {'path': 'x;'}"), "';' in the path is ignored"},
        {with({{"wobble", ""}}), "'wobble' is unknown"},
        {with({{"alphaStatic", "'alpha': 1"}, {"alphaStatic", "'alpha': 0"}}),
         "replaces the alpha"},
        {with({{"textureSingle", "'texture': 'gone'"}}), "'gone'"},
    };
    for (const auto& [text, cause] : cases)
        EXPECT_THAT(warnings_in(text), ElementsAre(HasSubstr(cause)));
}

TEST_F(Pixi, AFaultGivesItsPlaceAndCause) {
    EXPECT_THAT(error_of(R"({"behaviors": []})"), StartsWith("a.json:1:1: 'lifetime' is missing"));
    EXPECT_THAT(error_of(config("'frequency': 'often'")),
                StartsWith("a.json:2:14: 'frequency' is 'often'"));
    EXPECT_THAT(error_of(config("'pos': [1, 2]")),
                StartsWith("a.json:2:8: 'pos' must be an object"));
    EXPECT_THAT(error_of(config("'color': {'start': 'red'}")),
                StartsWith("a.json:2:20: 'red' is not a colour"));
    EXPECT_THAT(error_of(config("'alpha': {'list': []}")), HasSubstr("at least one key"));
    EXPECT_THAT(error_of(with({{"spawnShape", "'type': 'blob', 'data': {}"}})),
                HasSubstr("unknown shape 'blob'"));
    EXPECT_THAT(error_of(config("'extraData': {'path': '" + std::string(5000, '(') + "'}")),
                HasSubstr("nests deeper"));
    const std::string text = with({{"alphaStatic", "'alpha': 0.5"}});
    for (std::size_t size = 1; size < text.size(); ++size) {
        EXPECT_THAT(error_of(text.substr(0, size)),
                    testing::ContainsRegex("^a.json:[12]:[0-9]+: the file ends"));
    }
}

TEST_F(Pixi, AConfigWithNoBehaviorsPlaysByItsLegacyKeys) {
    const std::string legacy = "'speed': {'start': 50, 'end': 0}, 'blendMode': 'add'";
    const std::string mixed = config(legacy + ", 'behaviors': []");
    EXPECT_EQ(import_bytes(mixed).effect.source(), import_bytes(config(legacy)).effect.source());
    EXPECT_THAT(warnings_in(mixed), testing::Contains(HasSubstr("plays by its legacy keys")));
}

TEST_F(Pixi, TheLastOfARepeatedKeyCountsWithAWarning) {
    const std::string text = config("'maxParticles': 5, 'maxParticles': 6");
    EXPECT_EQ(import_bytes(text).effect.source().emitters[0].capacity, 6U);
    EXPECT_THAT(warnings_in(text), testing::Contains(HasSubstr("'maxParticles' is repeated")));
}

} // namespace
} // namespace motes::test
