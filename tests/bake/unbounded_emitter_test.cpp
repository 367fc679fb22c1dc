#include "bake/baking.hpp"

#include <gmock/gmock.h>

namespace motes::test {
namespace {

using testing::HasSubstr;

/// An emitter "a" with this rule, whose children go to "a" unless it says otherwise.
std::string spawning(const std::string& rule,
                     const std::string& more = R"("emit": {"rate": 400})") {
    return R"({"name": "a", "start": {"life": 0.5, "speed": 3}, )" + more + R"(, "on": [{)" + rule +
           "}]}";
}

std::string error_of(const std::string& emitters, double seconds = 60) {
    return bake::find_unbounded_emitter(take_of(emitters), seconds).value_or(Error{}).message;
}

TEST(UnboundedEmitter, NeitherAStillNorFramesAreDrawnOfAnEmitterThatSpawnsItselfWithoutBound) {
    for (const char* rule : {R"("event": "birth", "spawn": "a", "count": 5)",
                             R"("event": "death", "spawn": "a", "count": 30)",
                             R"("event": "death", "spawn": "a", "count": 2)",
                             R"("event": "flight", "spawn": "a", "rate": 30)"}) {
        const bake::Take take = take_of(spawning(rule));
        EXPECT_THAT(bake::draw_still(take, {}).error().message,
                    HasSubstr("'a' grows without bound"));
        const auto frames = bake::draw_frames(take, {}, [](int, const Image&) { return Status(); });
        EXPECT_THAT(frames.error().message, HasSubstr("'a' grows without bound"));
    }
}

TEST(UnboundedEmitter, TheCycleIsNamedAndNotWhatItSpawns) {
    const std::string rules = R"("event": "death", "spawn": "a", "count": 3},
                                 {"event": "birth", "spawn": "dust", "count": 50)";
    EXPECT_THAT(error_of(R"({"name": "dust"}, )" + spawning(rules)),
                HasSubstr("'a' grows without bound"));
}

TEST(UnboundedEmitter, OneThatOnlyPlayingRevealsIsNamed) {
    EXPECT_THAT(error_of(spawning(R"("event": "birth", "spawn": "a", "count": "speed * 3")")),
                HasSubstr("'a' grows without bound"));
}

TEST(UnboundedEmitter, SoIsOneThatFillsTheWorldByItself) {
    EXPECT_THAT(
        error_of(R"({"name": "few", "emit": {"rate": 9}}, {"name": "a", "emit": {"rate": 1e9}})"),
        HasSubstr("'a' grows without bound"));
}

TEST(UnboundedEmitter, WhatIsBoundedOrNotYetDueIsLeftAlone) {
    const std::string doubling = R"("event": "death", "spawn": "a", "count": 2)";
    EXPECT_EQ(error_of(spawning(doubling), 1), "");
    EXPECT_EQ(error_of(spawning(doubling, R"("emit": {"rate": 400}, "capacity": 500000)")), "");
    EXPECT_EQ(error_of(spawning(R"("event": "death", "spawn": "a", "count": 0.5)",
                                R"("emit": {"rate": 2500000})")),
              "");
    EXPECT_EQ(error_of(R"({"emit": {"bursts": [{"count": 3000000}]}})"), "");
}

} // namespace
} // namespace motes::test
