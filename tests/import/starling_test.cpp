#include "core/effect/base64.hpp"
#include "image/sample_files.hpp"
#include "import/import_test_base.hpp"

#include <algorithm>
#include <cmath>

namespace motes::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

/// Elements and their attributes. A lone number is the attribute `value`; nothing removes one.
using PexKeys = std::map<std::string, std::string>;

/// Unless `keys` say otherwise, 60 white particles a second rest for 1 s, 10 pixels wide.
std::string pex_text(PexKeys keys = {}) {
    const std::string white = R"(red="1" green="1" blue="1" alpha="1")";
    keys.insert({{"maxParticles", "61"},
                 {"particleLifeSpan", "1"},
                 {"duration", "-1"},
                 {"startParticleSize", "10"},
                 {"finishParticleSize", "10"},
                 {"startColor", white},
                 {"finishColor", white},
                 {"blendFuncSource", "1"},
                 {"blendFuncDestination", "771"},
                 {"texture", R"(name="wide.png")"}});
    std::string text = "<particleEmitterConfig>\n";
    for (const auto& [key, value] : keys) {
        if (value.empty()) continue;
        const bool is_number = value.find('=') == std::string::npos;
        text.append("<").append(key).append(is_number ? " value=\"" : " ").append(value);
        text.append(is_number ? "\"/>\n" : "/>\n");
    }
    return text + "</particleEmitterConfig>";
}

class Starling : public ImportTest {
protected:
    void SetUp() override {
        ImportTest::SetUp();
        file_name = "a.pex";
        write("wide.png", plain_png(8, 2, red));
    }

    CompiledEffect effect(const PexKeys& keys) { return import_bytes(pex_text(keys)).effect; }
    Particle first(const PexKeys& keys, double seconds) {
        return particles_at(effect(keys), seconds).at(0);
    }
};

TEST_F(Starling, AnOrdinaryFileHasNoWarningAndEmitsFromTimeZero) {
    const Imported imported = import_bytes(pex_text());
    EXPECT_EQ(imported.format, "starling");
    EXPECT_THAT(imported.warnings, IsEmpty());
    const std::vector<Particle> particles = particles_at(effect({{"maxParticles", "5"}}), 0.6);
    ASSERT_EQ(particles.size(), 3);
    EXPECT_NEAR(particles[0].age, 0.6, 1e-4);
    EXPECT_NEAR(particles[1].age, 0.35, 1e-4);
}

TEST_F(Starling, AKeyInAnotherCaseIsTheSameAndAMissingOneIsZero) {
    const Effect usual =
        effect({{"speed", "5"}, {"gravity", R"(x="3" y="0")"}, {"angle", "0"}}).source();
    const std::string other = pex_text({{"SPEED", "5"},
                                        {"Gravity", R"(X="3")"},
                                        {"duration", ""},
                                        {"particleLifeSpan", ""},
                                        {"particlelifespan", "1"}});
    EXPECT_TRUE(import_bytes(other).effect.source() == usual);
    EXPECT_THAT(warnings_in(other), IsEmpty());
}

TEST_F(Starling, OfTwoSpellingsStarlingsFirstCounts) {
    const std::string text =
        pex_text({{"particleLifeSpanVariance", "0.9"}, {"particleLifespanVariance", "0.5"}});
    EXPECT_EQ(import_bytes(text).effect.source().emitters[0].start.life, Value::range(0.5, 1.5));
    EXPECT_THAT(warnings_in(text), ElementsAre(HasSubstr("'particleLifeSpanVariance' is ignored")));
}

TEST_F(Starling, EmissionStopsAfterTheDurationAndLiveParticlesFinish) {
    const CompiledEffect brief = effect({{"duration", "0.1"}});
    EXPECT_NEAR(static_cast<double>(particles_at(brief, 0.1).size()), 6, 1);
    EXPECT_EQ(particles_at(brief, 0.9).size(), particles_at(brief, 0.1).size());
    EXPECT_THAT(particles_at(brief, 1.2), IsEmpty());
}

TEST_F(Starling, PlusYIsDownUnlessAFlippedFileIsTurned) {
    PexKeys keys{{"speed", "100"}, {"angle", "270"}, {"gravity", R"(x="8" y="80")"}};
    EXPECT_THAT(first(keys, 0.5), is_at(1, 40));
    keys["yCoordFlipped"] = "1";
    EXPECT_THAT(first(keys, 0.5), is_at(1, 40));
    EXPECT_THAT(warnings_in(pex_text(keys)), ElementsAre(HasSubstr("--flip-y")));
    options.flip_y = true;
    EXPECT_THAT(first(keys, 0.5), is_at(1, -40));
    EXPECT_THAT(warnings_in(pex_text(keys)), IsEmpty());
}

TEST_F(Starling, TangentialAccelerationTurnsClockwiseOnScreen) {
    EXPECT_LT(first({{"speed", "100"}, {"tangentialAcceleration", "50"}}, 0.5).position.y, -5);
}

TEST_F(Starling, RadiusModeReachesTheEndRadiusAtTheEndOfLife) {
    const PexKeys keys{{"emitterType", "1"},
                       {"maxRadius", "100"},
                       {"minRadius", "50"},
                       {"rotatePerSecond", "180"}};
    // It starts on the left, and clockwise from there is up.
    EXPECT_THAT(first(keys, 0.5), is_at(0, 75));
    const Vec3 last = first(keys, 59.0 / 60).position;
    EXPECT_NEAR(std::hypot(last.x, last.y), 50 + 50.0 / 60, 0.01);
}

TEST_F(Starling, HeightFollowsTheImageAndRotationIsClockwise) {
    const Sprite sprite =
        sprites_at(effect({{"rotationStart", "20"}, {"rotationEnd", "60"}}), 0.5).at(0);
    EXPECT_NEAR(sprite.width, 10, 1e-3);
    EXPECT_NEAR(sprite.height, 2.5, 1e-3);
    EXPECT_NEAR(sprite.angle, -40, 0.01);
}

TEST_F(Starling, AColourIsClampedOnlyOnceMixedAndASizeOfMinusOneIsNotSpecial) {
    const PexKeys keys{{"startColor", R"(red="1.6" alpha="1")"},
                       {"finishColor", R"(alpha="1")"},
                       {"finishParticleSize", "-1"}};
    EXPECT_EQ(first(keys, 0.25).color.r, 1);
    EXPECT_NEAR(first(keys, 0.5).color.r, 0.8, 1e-4);
    EXPECT_NEAR(first(keys, 0.5).size, 5.05, 1e-4);
}

TEST_F(Starling, EveryBlendPremultipliesTheColour) {
    const auto blend_of = [&](const char* source, const char* destination) {
        return sprites_at(
                   effect({{"blendFuncSource", source}, {"blendFuncDestination", destination}}),
                   0.1)
            .at(0)
            .blend;
    };
    EXPECT_EQ(blend_of("1", "771"), blend::alpha);
    EXPECT_EQ(blend_of("1", "1"), blend::add);
    EXPECT_EQ(blend_of("770", "1"), (Blend{BlendFactor::source_alpha, BlendFactor::one, true}));
}

TEST_F(Starling, TheEmbeddedImageComesBeforeTheFileUnlessItIsDamaged) {
    const auto with_data = [](const std::string& bytes) {
        return PexKeys{
            {"texture", R"(name="wide.png" data=")" + detail::encode_base64(bytes) + '"'}};
    };
    EXPECT_EQ(sprites_at(effect(with_data(gzip_stream(plain_png(2, 2, blue)))), 0.1).at(0).texel,
              blue);
    const PexKeys bomb = with_data(gzip_stream(std::string((std::size_t{32} << 20U) + 1, '\0')));
    EXPECT_THAT(warnings_in(pex_text(bomb)),
                ElementsAre(HasSubstr("past the limit of 32 MiB; 'wide.png' stands in")));
    EXPECT_THAT(warnings_in(pex_text({{"texture", R"(name="gone.png")"}})),
                ElementsAre(AllOf(HasSubstr("'gone.png'"), HasSubstr("default texture"))));
}

TEST_F(Starling, WhatIsLostIsReported) {
    const std::vector<std::pair<PexKeys, std::string>> cases{
        {{{"sped", "1"}}, "did you mean 'speed'?"},
        {{{"gravity", R"(z="1")"}}, "'gravity.z' is ignored"},
        {{{"speed", "1,5"}}, "read as 1"},
        {{{"emitterType", "2"}}, "read as 0"},
        {{{"duration", "0"}}, "nothing is emitted"},
        {{{"maxParticles", "1"}}, "nothing is emitted"},
        {{{"maxParticles", "20000"}}, "cut to 16383"},
        {{{"particleLifeSpan", "0"}}, "lengthened"},
    };
    for (const auto& [keys, cause] : cases)
        EXPECT_THAT(warnings_in(pex_text(keys)), ElementsAre(HasSubstr(cause)));
}

TEST_F(Starling, AFaultGivesItsPlaceAndCause) {
    const std::string text = pex_text();
    EXPECT_THAT(error_of(pex_text({{"angle", "1e40"}})),
                StartsWith("a.pex:2:1: 'angle' is '1e40'"));
    EXPECT_THAT(error_of("<!DOCTYPE a [<!ENTITY b \"c\">]>" + text),
                HasSubstr("entities are not read"));
    EXPECT_THAT(error_of(replaced(text, "771", std::string(1, '\0'))),
                StartsWith("a.pex:2:30: the file holds a zero byte"));
    for (std::size_t size = 1; size < text.size(); ++size) {
        EXPECT_THAT(error_of(text.substr(0, size)),
                    testing::ContainsRegex("^a.pex:[0-9]+:[0-9]+: .*cut short"));
    }
}

TEST_F(Starling, TheLastOfARepeatedKeyCountsWithAWarning) {
    const std::string text = replaced(pex_text(), "</particleEmitterConfig>",
                                      R"(<maxParticles value="6"/></particleEmitterConfig>)");
    EXPECT_EQ(import_bytes(text).effect.source().emitters[0].capacity, 6U);
    EXPECT_THAT(warnings_in(text), testing::Contains(HasSubstr("'maxParticles' is repeated")));
}

} // namespace
} // namespace motes::test
