#include "core/effect/validate.hpp"
#include "effect/small_catalog.hpp"

#include <motes/limits.hpp>

#include <gmock/gmock.h>

#include <functional>
#include <limits>

// The faults that only an effect built in code can have, and the limits. read_test.cpp has the
// rest.
namespace motes::detail {
namespace {

using testing::HasSubstr;

/// "path: message".
std::string fault_of(const Effect& effect) {
    const Finding found = validate(effect, test::small::catalog);
    return found ? found->field + ": " + found->message : "";
}

std::string fault_of(const Emitter& emitter) {
    return fault_of(Effect{.emitters = {emitter}});
}

std::vector<NamedValue> names(std::size_t count) {
    std::vector<NamedValue> list(count);
    for (std::size_t i = 0; i < count; ++i) list[i] = {'n' + std::to_string(i), 0};
    return list;
}

Emitter sized(const Value& size) {
    Emitter emitter;
    emitter.over_life.size = size;
    return emitter;
}

TEST(Validate, RefusesNumbersThatAreNotFinite) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    EXPECT_THAT(fault_of(Emitter{.prewarm = nan}),
                HasSubstr("[0].prewarm: 'prewarm' must be a finite"));
    EXPECT_THAT(fault_of(sized(Value::curve({{0, 1}, {1, Value::range(0, unbounded)}}))),
                HasSubstr("emitters[0].over_life.size.curve[1][1].max: 'size' must be a finite"));
    EXPECT_THAT(fault_of(sized(Value::curve({{nan, 1}}))), HasSubstr("size.curve[0][0]: "));
}

TEST(Validate, RefusesMalformedValues) {
    EXPECT_THAT(fault_of(sized(Value())), HasSubstr("has no value"));
    Value range = Value::range(0, 1);
    range.parts.pop_back();
    EXPECT_THAT(fault_of(sized(range)), HasSubstr("'min' and a 'max'"));
    Value curve = Value::curve({{0, 1}});
    curve.times.clear();
    EXPECT_THAT(fault_of(sized(curve)), HasSubstr("one time for each key"));
    EXPECT_THAT(fault_of(sized(Value::curve({{0, 1}}, Ease{9}))), HasSubstr("size.ease: "));
    EXPECT_THAT(fault_of(Emitter{.space = Space{2}}), HasSubstr("[0].space: "));
}

TEST(Validate, ChecksSettingsAgainstTheCatalog) {
    const auto shape = [](const Shape& given) { return fault_of(Emitter{.shape = given}); };
    EXPECT_THAT(shape({"cube"}), HasSubstr("shape.type: unknown shape 'cube'"));
    EXPECT_THAT(shape({"ball", {{"size", 1}}}), HasSubstr("shape.size: unknown ball field"));
    EXPECT_THAT(shape({"ball", {{"radius", 1}, {"radius", 2}}}), HasSubstr("given twice"));
    EXPECT_THAT(shape({"ball", {{"surface", 2}}}), HasSubstr("true or false"));
    EXPECT_THAT(fault_of(Emitter{.update = {{"push", {{"anchor", 1}}}}}),
                HasSubstr("update[0].anchor: 'anchor' must be a word"));
    EXPECT_THAT(fault_of(Effect{.parameters = {{"a", 1}, {"a", 2}}}), HasSubstr("given twice"));
}

TEST(Validate, RuleTakesOnlyTheAmountOfItsEvent) {
    const auto rule = [](const Rule& given) { return fault_of(Emitter{.on = {given}}); };
    EXPECT_THAT(rule({.event = Trigger::flight, .spawn = "0", .count = 2, .rate = 1}),
                HasSubstr("emitters[0].on[0].count: "));
    EXPECT_THAT(rule({.spawn = "0", .rate = 1}), HasSubstr("on[0].rate: "));
    EXPECT_THAT(rule({.spawn = "0", .per_distance = 1}), HasSubstr("on[0].per_distance: "));
    EXPECT_THAT(rule({.event = Trigger{4}, .spawn = "0", .rate = 1}), HasSubstr("on[0].event: "));
}

TEST(Validate, AcceptsEachLimitAndRefusesOneMore) {
    using Size = std::size_t;
    const auto expect_limit = [](Size most, const std::function<std::string(Size)>& fault_at) {
        EXPECT_EQ(fault_at(most), "");
        EXPECT_THAT(fault_at(most + 1), HasSubstr("limit of " + std::to_string(most)));
    };
    expect_limit(limits::emitters,
                 [](Size n) { return fault_of(Effect{.emitters = std::vector<Emitter>(n)}); });
    expect_limit(limits::parameters,
                 [](Size n) { return fault_of(Effect{.parameters = names(n)}); });
    expect_limit(limits::attributes,
                 [](Size n) { return fault_of(Emitter{.start = {.attributes = names(n)}}); });
    expect_limit(limits::modules, [](Size n) {
        return fault_of(Emitter{.update = std::vector<Module>(n, {"push"})});
    });
    expect_limit(limits::bursts, [](Size n) {
        return fault_of(Emitter{.emit = {.bursts = std::vector<Burst>(n)}});
    });
    expect_limit(limits::colliders, [](Size n) {
        return fault_of(Effect{.colliders = std::vector<Collider>(n, {"ball"})});
    });
    expect_limit(limits::rules, [](Size n) {
        return fault_of(Emitter{.on = std::vector<Rule>(n, {.spawn = "0"})});
    });
    expect_limit(limits::keys,
                 [](Size n) { return fault_of(sized(Value::choose(std::vector<Value>(n, 1)))); });
    expect_limit(limits::expression_bytes,
                 [](Size n) { return fault_of(sized(std::string(n, '1'))); });
    expect_limit(limits::name_bytes,
                 [](Size n) { return fault_of(Emitter{.name = std::string(n, 'a')}); });
    expect_limit(limits::path_bytes, [](Size n) {
        return fault_of(Emitter{.draw = {.texture = std::string(n, 'a')}});
    });
    expect_limit(limits::nesting, [](Size n) {
        Value value = 1;
        while (--n > 0) value = Value::range(0, std::move(value));
        return fault_of(sized(value));
    });
}

} // namespace
} // namespace motes::detail
