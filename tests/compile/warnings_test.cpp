#include "support/effects.hpp"

#include <motes/presets.hpp>

#include <gmock/gmock.h>

namespace motes::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> warnings_of(std::string_view emitter, std::string_view effect = {}) {
    const CompiledEffect compiled = effect_of(emitter, effect);
    std::vector<std::string> found;
    for (const Error& warning : compiled.warnings())
        found.push_back(warning.field + ": " + warning.message);
    return found;
}

std::string spawning_itself(std::string_view rule, std::string_view rest = {}) {
    return std::string(R"("name": "a", "start": {"life": 2, "speed": 3}, "on": [{"spawn": "a", )")
        .append(rule)
        .append("}]")
        .append(rest);
}

TEST(Warnings, NameAnEmitterThatSpawnsItselfWithGrowth) {
    for (const char* rule :
         {R"("event": "birth", "count": 5)", R"("event": "death", "count": 2)",
          R"("event": "death", "count": {"min": 1, "max": 3})", R"("event": "death", "count": "n")",
          R"("event": "flight", "rate": 1)", R"("event": "flight", "per_distance": 1)"}) {
        for (const char* source :
             {"", R"(, "emit": {"rate": 4})", R"(, "emit": {"bursts": [{"count": 1}]})"}) {
            EXPECT_THAT(warnings_of(spawning_itself(rule, source), R"("parameters": {"n": 3})"),
                        ElementsAre(HasSubstr(
                            "emitters[0].on[0]: the emitter 'a' will grow without bound")))
                << rule << source;
        }
    }
}

TEST(Warnings, NameACycleOnceAndNotTheEmittersThatItFeeds) {
    EXPECT_THAT(warnings_of(R"("name": "smoke"},
        {"name": "a", "emit": {"rate": 1},
         "on": [{"event": "death", "spawn": "smoke"}, {"event": "death", "spawn": "b", "count": 4}]},
        {"name": "b", "on": [{"event": "flight", "spawn": "a", "rate": 0.5}])"),
                ElementsAre(AllOf(HasSubstr("emitters[1].on[1]"), HasSubstr("through 'b'"))));
}

TEST(Warnings, SpareACycleThatIsBounded) {
    const char* const burst = R"(, "emit": {"bursts": [{"count": 50000}]})";
    EXPECT_THAT(warnings_of(spawning_itself(R"("event": "death", "count": 1)", burst)), IsEmpty());
    EXPECT_THAT(warnings_of(spawning_itself(R"("event": "flight", "rate": 0.4)", burst)),
                IsEmpty());
    EXPECT_THAT(warnings_of(spawning_itself(
                    R"("event": "death", "count": "size > 0.1 ? 2 : 0", "inherit_size": true)")),
                IsEmpty());
    EXPECT_THAT(warnings_of(R"("name": "a", "emit": {"rate": 100},
         "on": [{"event": "death", "spawn": "b", "count": 9}]},
        {"name": "b", "capacity": 500, "on": [{"event": "death", "spawn": "a", "count": 9}])"),
                IsEmpty());
}

TEST(Warnings, NameAnEmitterThatAsksForMillions) {
    EXPECT_THAT(warnings_of(R"("name": "a", "emit": {"rate": 1e6}, "start": {"life": 30})"),
                ElementsAre(AllOf(HasSubstr("'a'"), HasSubstr("about 30 million"))));
    EXPECT_THAT(warnings_of(burst_of(9'000'000, R"("name": "a")")),
                ElementsAre(HasSubstr("about 9 million")));
    EXPECT_THAT(warnings_of(R"("emit": {"rate": 1e4},
        "on": [{"event": "death", "spawn": "b", "count": 1000}]}, {"name": "b")"),
                ElementsAre(AllOf(HasSubstr("'b'"), HasSubstr("about 10 million"))));
}

TEST(Warnings, SpareALargeEmitterThatIsBounded) {
    for (const char* emitter :
         {R"("emit": {"rate": 1e6})", R"("emit": {"rate": 1e9}, "capacity": 5000000)",
          R"("emit": {"rate": 1e6}, "duration": 0.1, "start": {"life": 1000})",
          R"("emit": {"rate": 1000}, "start": {"life": 1e6},
             "update": [{"type": "gravity"}, {"type": "kill", "when": "position.y < -9"}])"}) {
        EXPECT_THAT(warnings_of(emitter), IsEmpty()) << emitter;
    }
}

TEST(Warnings, SayHowAConeGivesAFan) {
    const std::string cone = R"("shape": {"type": "cone", "angle": 80}, "start": {"speed": 1)";
    EXPECT_THAT(warnings_of(cone + "}"), ElementsAre(HasSubstr(R"("direction": "outward")")));
    EXPECT_THAT(warnings_of(cone + R"(, "direction": [0, 1, 0]})"), IsEmpty());

    const CompiledEffect mended = effect_of(burst_of(200, cone + R"(, "direction": "outward"})"));
    EXPECT_THAT(mended.warnings(), IsEmpty());
    EXPECT_GT(share_of(after_steps(mended, 1), [](auto& p) { return p.velocity.y < 0.7F; }), 0.5);
}

TEST(Warnings, HaveTheFileTheLineAndTheColumn) {
    const Result<CompiledEffect> read = read_effect(R"({"motes": 1, "emitters": [{"name": "a",
  "on": [{"event": "death", "spawn": "a", "count": 2}]}]})",
                                                    {.file = "chain.json"});
    ASSERT_EQ(read->warnings().size(), 1);
    EXPECT_THAT(read->warnings()[0].text(), testing::StartsWith("chain.json:2:10: "));
}

TEST(Warnings, NoPresetHasAny) {
    for (const Preset& preset : presets())
        EXPECT_THAT(load_preset(preset.name)->warnings(), IsEmpty()) << preset.name;
}

} // namespace
} // namespace motes::test
