#include "core/effect/members.hpp"
#include "core/effect/read.hpp"
#include "core/effect/validate.hpp"
#include "core/effect/write.hpp"
#include "effect/small_catalog.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>

namespace motes::detail {
namespace {

/// Makes effects from the tables, so that it covers a new field too.
class RandomEffects {
public:
    Effect next() {
        Effect effect;
        fill(effect, {});
        for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
            Emitter& emitter = effect.emitters[i];
            if (!emitter.name.empty()) emitter.name = "火 \"\\/" + std::to_string(i);
            mend(emitter.draw);
            if (emitter.head) emitter.head = Draw{.blend = emitter.head->blend};
            if (emitter.effect.empty()) emitter.parameters.clear();
            if (!emitter.effect.empty())
                emitter = {
                    .name = emitter.name, .effect = "火.json", .parameters = emitter.parameters};
            for (Rule& rule : emitter.on) mend(rule, effect.emitters[0]);
        }
        return effect;
    }

private:
    /// Gives it an emitter, and the kind of amount that its event takes.
    static void mend(Rule& rule, const Emitter& first) {
        rule.spawn = first.name.empty() ? "0" : first.name;
        if (rule.event == Trigger::flight) {
            rule.count = 1;
        } else {
            rule.rate = rule.per_distance = 0;
        }
    }

    /// Most fields go only with some types, so one of a few sets of them is kept.
    static void mend(Draw& draw) {
        const Draw given = std::exchange(draw, {});
        const auto keep = [&](auto... member) { ((draw.*member = given.*member), ...); };
        keep(&Draw::type, &Draw::blend, &Draw::size_unit, &Draw::width, &Draw::erosion,
             &Draw::softness, &Draw::solid, &Draw::layer, &Draw::order);
        if (given.texture != draw.texture && draw.type != DrawType::disc)
            draw.texture = "art\\é.png";
        if (draw.type == DrawType::mesh) draw.mesh = "art/石.obj";
        if (draw.type == DrawType::billboard)
            keep(&Draw::aspect, &Draw::pivot, &Draw::facing, &Draw::angles, &Draw::flipbook);
        if (draw.type == DrawType::none)
            keep(&Draw::ribbon, &Draw::scroll, &Draw::stretch, &Draw::axis, &Draw::additive);
    }

    std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(bits_() % count); }

    float number(const Field& field) {
        const auto any = std::bit_cast<float>(static_cast<std::uint32_t>(bits_()));
        const float typed = static_cast<float>(below(1000)) / 100;
        return std::clamp(below(2) == 0 && std::isfinite(any) ? any : typed, field.min, field.max);
    }

    Value value(const Field& field, int depth) {
        const auto inner = [&] { return value(field, depth - 1); };
        const auto level = [&] { return static_cast<float>(below(256)) / 255; };
        switch (below(depth > 0 ? 8 : 3)) {
        case 0: return Color{level(), level(), level(), below(2) == 0 ? 1 : level()};
        case 1: return Color{level(), level(), level(), std::abs(number({}))};
        case 3: return {Value::range(inner(), inner()), number(field), "age"};
        case 4: return Value::range(inner(), inner());
        case 5: return Value::choose({inner(), inner()});
        case 6:
            return Value::curve({{number({.max = 0}), inner()}, {level(), inner()}},
                                static_cast<Ease>(below(5)), below(2) == 0 ? "" : "speed");
        case 7: return "1 +\n\t\"2\"";
        default: return number(field);
        }
    }

    template <class Held>
    void fill(Held& held, const Field& field) {
        if constexpr (Tabled<Held>) {
            for_each_member<Held>([&](const Field& each, auto member) {
                if (each.required || below(2) == 0) fill(held.*member, each);
            });
        } else if constexpr (std::is_enum_v<Held>) {
            held = static_cast<Held>(below(field.words.size()));
        } else if constexpr (std::is_same_v<Held, bool>) {
            held = below(2) == 0;
        } else if constexpr (std::is_same_v<Held, std::uint32_t>) {
            held = field.max == unbounded ? below(0xffffffff) + 1 : 2;
        } else if constexpr (std::is_same_v<Held, std::int32_t>) {
            held = static_cast<std::int32_t>(below(2001)) - 1000;
        } else if constexpr (std::is_same_v<Held, float>) {
            held = number(field);
        } else if constexpr (std::is_same_v<Held, std::string>) {
            held = std::string("\0\r\n\x7f\xc2\x85 // \"🔥\\", 16);
        } else if constexpr (std::is_same_v<Held, Value>) {
            held = value(field, 2);
        } else if constexpr (std::is_same_v<Held, Shape>) {
            held = {"ball", {{"surface", below(2)}, {"radius", value(test::small::radius, 1)}}};
        } else if constexpr (std::is_same_v<Held, Collider>) {
            held = {"ball", {{"radius", 2}}, std::uint64_t{bits_()} << below(33)};
        } else if constexpr (std::is_same_v<Held, MaterialLayer>) {
            held = {"push"};
        } else if constexpr (std::is_same_v<Held, Module>) {
            held = below(2) == 0 ? Module{"push", {{"anchor", "world"}}, below(2) == 0}
                                 : Module{"set", {{"value", value({}, 2)}, {"attribute", "a"}}};
        } else if constexpr (std::is_same_v<Held, std::vector<NamedValue>>) {
            held = {{"z", value({}, 0)}, {"a", value({}, 0)}};
        } else if constexpr (requires { held.has_value(); }) {
            fill(held.emplace(), field);
        } else {
            held.resize(below(3));
            for (auto& element : held) fill(element, field);
        }
    }

    std::mt19937 bits_{1};
};

TEST(Write, ReadingGivesAnEqualEffect) {
    RandomEffects effects;
    int with_emitters = 0;
    for (int i = 0; i < 2000; ++i) {
        const Effect effect = effects.next();
        if (validate(effect, test::small::catalog)) continue;
        with_emitters += effect.emitters.empty() ? 0 : 1;
        const std::string text = write_text(effect, test::small::catalog);
        const Result<Node> root = parse_tree(text);
        ASSERT_TRUE(root) << root.error().text() << '\n' << text;
        Effect read;
        ASSERT_FALSE(read_tree(*root, test::small::catalog, read)) << text;
        ASSERT_TRUE(read == effect) << text;
    }
    EXPECT_GT(with_emitters, 200);
}

TEST(Write, TextIsShortAndTidy) {
    Emitter emitter{.name = "embers", .capacity = 16777217};
    emitter.emit.rate = 0.1F;
    emitter.start.life = Value::range(1, 2);
    emitter.start.size = 1;
    emitter.start.color = Color{4, 2, 0, 1};
    emitter.update = {{"push", {{"force", Vec3{0, -9.81F, 0}}}}, {"push"}};
    emitter.over_life.size = Value::curve({{0, 0}, {0.2F, 1}, {1, 0}}, Ease::smooth);
    emitter.over_life.color = Value::curve({{0, "#fe9"}, {1, "#ff300000"}});
    emitter.draw.blend = blend::add;
    EXPECT_EQ(write_text({.emitters = {emitter, {}}}, test::small::catalog), R"({
  "motes": 1,
  "emitters": [
    {
      "name": "embers",
      "capacity": 16777217,
      "emit": { "rate": 0.1 },
      "start": { "life": { "min": 1, "max": 2 }, "color": [4, 2, 0, 1] },
      "update": [
        { "type": "push", "force": [0, -9.81, 0] },
        { "type": "push" }
      ],
      "over_life": {
        "size": { "curve": [[0, 0], [0.2, 1], [1, 0]], "ease": "smooth" },
        "color": { "curve": [[0, "#ffee99"], [1, "#ff300000"]] }
      },
      "draw": { "blend": "add" }
    },
    {}
  ]
}
)");
}

TEST(Write, CollidersAndRulesComeBeforeWhatTheyServe) {
    const Emitter emitter{
        .draw = {.type = DrawType::none}, .on = {{.spawn = "0"}}, .report = {.birth = true}};
    const Effect effect{.emitters = {emitter}, .colliders = {{"ball", {}, 9007199254740993U}}};
    EXPECT_EQ(write_text(effect, test::small::catalog), R"({
  "motes": 1,
  "colliders": [{ "type": "ball", "id": 9007199254740993 }],
  "emitters": [
    {
      "on": [{ "event": "death", "spawn": "0" }],
      "report": { "birth": true },
      "draw": { "type": "none" }
    }
  ]
}
)");
}

} // namespace
} // namespace motes::detail
