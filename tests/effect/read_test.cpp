#include "core/effect/place.hpp"
#include "core/effect/read.hpp"
#include "core/effect/validate.hpp"
#include "effect/small_catalog.hpp"

#include <gmock/gmock.h>

namespace motes::detail {
namespace {

using testing::HasSubstr;

Result<Effect> read_valid(std::string_view text) {
    const Result<Node> root = parse_tree(text);
    if (!root) return root.error();
    Effect effect;
    Finding found = read_tree(*root, test::small::catalog, effect);
    if (!found) found = validate(effect, test::small::catalog);
    if (found) return place_fault(*found, *root, text);
    return effect;
}

std::string in_emitter(const std::string& fields) {
    return R"({"motes": 1, "emitters": [{)" + fields + "}]}";
}

Emitter read_emitter(const std::string& fields) {
    const Result<Effect> effect = read_valid(in_emitter(fields));
    EXPECT_TRUE(effect) << effect.error().text();
    return effect ? effect->emitters.at(0) : Emitter{};
}

/// The text is one line, with an '@' before the place where the error belongs.
void expect_error(std::string text, const char* cause) {
    SCOPED_TRACE(text);
    const std::size_t mark = text.find('@');
    const Result<Effect> effect = read_valid(text.erase(mark, 1));
    ASSERT_FALSE(effect);
    EXPECT_EQ(effect.error().line, 1U);
    EXPECT_EQ(effect.error().column, mark + 1);
    EXPECT_THAT(effect.error().message, HasSubstr(cause));
}

void expect_emitter_errors(std::initializer_list<std::pair<const char*, const char*>> cases) {
    for (const auto& [fields, cause] : cases) expect_error(in_emitter(fields), cause);
}

TEST(Read, LeavesWhatIsNotGivenAtItsDefault) {
    EXPECT_EQ(read_emitter(""), Emitter{});
    EXPECT_EQ(*read_valid(R"({"$schema": "s.json", "emitters": [], "motes": 1.0})"), Effect{});
}

TEST(Read, FormsNest) {
    const Emitter emitter = read_emitter(R"("over_life": {"color": {"over": "speed", "ease": "in",
        "curve": [[0, {"choose": ["#f00", [{"max": 2, "min": "age"}, 0, 1]]}]]}})");
    const Value key = Value::choose({Color{1, 0, 0}, Value(Value::range("age", 2), 0, 1)});
    EXPECT_EQ(emitter.over_life.color, Value::curve({{0, key}}, Ease::in, "speed"));
}

TEST(Read, SettingsFollowTheirFieldsType) {
    const Emitter emitter = read_emitter(R"("shape": {"surface": true, "type": "ball"},
        "update": [{"type": "set", "attribute": "#fff", "value": "#fff"}, "push"])");
    EXPECT_EQ(emitter.shape, (Shape{"ball", {{"surface", 1}}}));
    EXPECT_EQ(emitter.update.at(0).settings.at(0).value.text, "#fff");
    EXPECT_EQ(emitter.update.at(0).settings.at(1).value, Value(1, 1, 1, 1));
    EXPECT_EQ(emitter.update.at(1), Module{"push"});
}

TEST(Read, BlendIsANameOrFactors) {
    EXPECT_EQ(read_emitter(R"("draw": {"blend": "screen"})").draw.blend, blend::screen);
    EXPECT_EQ(read_emitter(R"("draw": {"blend": {"source": "source_alpha", "destination": "one"}})")
                  .draw.blend,
              (Blend{BlendFactor::source_alpha, BlendFactor::one, false}));
}

TEST(Read, NumbersKeepTheirPrecision) {
    EXPECT_EQ(read_emitter(R"("capacity": 4294967295)").capacity, 4294967295U);
    EXPECT_EQ(read_emitter(R"("capacity": 2e3)").capacity, 2000U);
    EXPECT_EQ(read_emitter(R"("prewarm": 1e-60)").prewarm, 0);
    // By way of a double, this one rounds to the float next to it.
    EXPECT_EQ(read_emitter(R"("prewarm": 7.038531e-26)").prewarm, 7.038531e-26F);
}

TEST(Read, VersionIsJudgedFirst) {
    expect_error(R"({"new": 1, "emitters": 3, "motes": @2})", "format version 2");
    expect_error(R"({"motes": @0, "emitters": []})", "first version");
    expect_error(R"({"motes": @"1", "emitters": []})", "must be a whole number");
    expect_error(R"(@{"emitters": []})", "not a motes effect");
    expect_error(R"(@{"motes": 1})", "needs 'emitters'");
    expect_error("@[]", "must be an object");
}

TEST(Read, UnknownNamesSuggestTheNearest) {
    expect_emitter_errors({
        {R"("start": {@"sped": 1})", "unknown field 'sped'; did you mean 'speed'?"},
        {R"("start": {@"": 1})", "unknown field ''"},
        {R"(@"size": 1)", "it belongs inside 'start' or 'over_life'"},
        {R"("emit": {"rate": 1}, @"emit.rate": 1)", "unknown field 'emit.rate'"},
        {R"("space": @"Local")", "did you mean 'local'?"},
        {R"("shape": @"bal")", "unknown shape 'bal'; did you mean 'ball'?"},
        {R"("shape": {"type": "ball", @"raduis": 1})", "did you mean 'radius'?"},
        {R"("update": [{"x": 1, "type": @"psh"}])", "unknown module 'psh'"},
        {R"("update": [{"type": "push", "anchor": @"word"}])", "did you mean 'world'?"},
        {R"("delay": {"min": 1, @"mx": 2})", "did you mean 'max'?"},
        {R"("draw": {"blend": @"additive"})", "did you mean 'add'?"},
        {R"("draw": {"texture": @"builtin:glo"})", "did you mean 'builtin:glow'?"},
        {R"("draw": {"blend": {"source": "one", "destination": @"source_alpha_saturate"}})",
         "unknown destination"},
    });
}

TEST(Read, MistypedValuesAreRefused) {
    expect_emitter_errors({
        {R"("loop": @1)", "'loop' must be true or false, not 1"},
        {R"("name": @7)", "must be a string"},
        {R"("prewarm": @"1")", "not the string '1'"},
        {R"("prewarm": @1e39)", "does not fit a 32-bit float"},
        {R"("capacity": @1.5)", "whole number"},
        {R"("capacity": @-1)", "whole number"},
        {R"("capacity": @4294967296)", "from 1 to 4294967295"},
        {R"("emit": @10)", "must be an object"},
        {R"("update": @{"type": "push"})", "must be a list"},
        {R"("update": [@{}])", "needs a 'type'"},
        {R"("shape": {"type": "ball", "surface": @1})", "true or false"},
        {R"("start": {"life": @null})", "not null"},
        {R"("start": {"position": [0, @true, 0]})", "not true"},
        {R"("start": {"position": @{"x": 1}})", "as a list"},
        {R"("start": {"life": @{}})", "is empty"},
        {R"("start": {"life": @{"min": 1}})", "both 'min' and 'max'"},
        {R"("start": {"life": {"min": 1, "max": 2, @"ease": "in"}})", "cannot stand beside"},
        {R"("over_life": {"size": {"curve": [@1, 0]}})", "a pair [time, value]"},
        {R"("over_life": {"size": {"curve": [[@"0", 1]]}})", "plain number"},
        {R"("over_life": {"size": {"curve": [[0, 1]], "over": @""}})", "an expression"},
        {R"("draw": {"blend": @{"source": "one"}})", "needs 'destination'"},
    });
}

TEST(Read, BrokenRulesPointAtTheirValue) {
    expect_emitter_errors({
        {R"("capacity": @0)", "at least 1"},
        {R"("prewarm": @301)", "from 0 to 300, not 301"},
        {R"("start": {"life": {"min": @-1, "max": 1}})", "'life' must be at least 0, not -1"},
        {R"("start": {"color": @"#ff00f"})", "is not a colour"},
        {R"("start": {"position": @[1, 2]})", "needs 3 parts"},
        {R"("start": {"position": @[1, 2, 3, 4, 5]})", "2 to 4 parts"},
        {R"("start": {"position": [1, @[2, 3, 4], 5]})", "not another vector"},
        {R"("start": {"size": {"choose": @[]}})", "at least one"},
        {R"("start": {"attributes": {@"a.b": 1}})", "cannot be a name"},
        {R"("over_life": {"size": {"curve": [[1, 0], [@0.5, 1]]}})", "order of time"},
        {R"("emit": {"rate": @{"curve": [[0, 1]]}})", "'duration'"},
        {R"("shape": {"type": "ball", "radius": @{"curve": [[0, 1]]}})", "'duration'"},
        {R"("duration": @{"curve": [[0, 1]]})", "give it an 'over'"},
        {R"("loop": @true)", "'duration'"},
        {R"("loop": true, "duration": @0)", "at least 0.001"},
        {R"("emit": {"bursts": [{}, {"every": @0}]})", "at least 0.001"},
        {R"("emit": {"bursts": [{"times": @2}]})", "needs 'every'"},
        {R"("update": [@{"type": "set"}])", "needs 'attribute'"},
        {R"("name": @"a\u001b")", "control character"},
        {R"("name": @"\udc00")", "not valid UTF-8"},
        {R"("draw": {"texture": @"a\u0000.png"})", "control character"},
        {R"("draw": {"texture": @""})", "is empty"},
        {R"("draw": {"texture": @"data:image/png,abc"})", "base64"},
        {R"("name": "a"}, {"name": @"a")", "emitters[0] already goes by the name 'a'"},
        {R"("name": @"1"}, {)", "emitters[1] already goes by the name '1'"},
    });
    expect_error(R"({"motes": 1, "emitters": [], "parameters": {"a": [1, @"time"]}})", "constant");
    expect_error(R"({"motes": 1, "emitters": [], "dimensions": @1})", "from 2 to 3");
}

TEST(Read, RulesFitTheirEventAndNameAnEmitter) {
    expect_emitter_errors({
        {R"("name": "ash", "on": [{"event": "death", "spawn": @"ahs"}])", "did you mean 'ash'"},
        {R"("name": "ash", "on": [{"event": "death", "spawn": @"0"}])", "unknown emitter '0'"},
        {R"("on": [@{"spawn": "0"}])", "needs 'event'"},
        {R"("on": [{"event": @"hit", "spawn": "0"}])", "'collide' module"},
        {R"("on": [{"event": @"flight", "spawn": "0"}])", "needs a 'rate'"},
        {R"("on": [{"event": "flight", "spawn": "0", "rate": 1, @"count": 1}])", "no 'count'"},
        {R"("on": [{"event": "birth", "spawn": "0", @"rate": 0}])", "only for the event 'flight'"},
    });
    const Emitter emitter = read_emitter(R"("update": ["collide"], "report": {"death": true},
        "on": [{"event": "hit", "spawn": "0", "count": {"curve": [[0, 3]]}}])");
    const Rule rule{.event = Trigger::hit, .spawn = "0", .count = Value::curve({{0, 3}})};
    EXPECT_EQ(emitter.on, std::vector{rule});
    EXPECT_EQ(emitter.report, Report{.death = true});
}

TEST(Read, ColliderHasSettingsAndAnExactId) {
    const auto with = [](const std::string& fields) {
        return R"({"motes": 1, "emitters": [], "colliders": [{"type": "ball", )" + fields + "}]}";
    };
    const Collider ball{"ball", {{"radius", 2}}, 18446744073709551613U};
    EXPECT_EQ(read_valid(with(R"("id": 18446744073709551613, "radius": 2)"))->colliders,
              std::vector{ball});
    EXPECT_EQ(read_valid(with(R"("id": 70.0)"))->colliders.at(0).id, 70U);
    for (const std::string id : {"18446744073709551616", "-1", "1.5", "1e19", "\"7\""}) {
        expect_error(with("\"id\": @" + id), "a whole number from 0");
    }
    expect_error(with(R"(@"ID": 1)"), "did you mean 'id'");
    expect_error(with(R"("radius": @{"curve": [[0, 1]]})"), "no time to run along");
}

TEST(Read, AcceptsWhatOnlyLooksWrong) {
    for (const char* fields : {
             R"("start": {"life": {"min": 2, "max": 1}})",
             R"("duration": 1, "emit": {"bursts": [{"time": 5, "times": 1}]})",
             R"("emit": {"rate": {"curve": [[0, 1], [0, 2]], "over": "time"}})",
             R"("name": "0")",
         }) {
        EXPECT_TRUE(read_valid(in_emitter(fields))) << fields;
    }
    EXPECT_TRUE(read_valid(
        R"({"motes": 1, "emitters": [{"start": {"position": [1, 2]}}], "dimensions": 2})"));
}

} // namespace
} // namespace motes::detail
