#include "exercise.hpp"
#include "targets.hpp"

namespace motes::fuzz {
namespace {

Effect effect_with_variables() {
    Effect effect{.parameters = {{"heat", 1.5}, {"breeze", {1, 0, 0}}, {"tint", "#ff8800"}}};
    effect.emitters = {
        {.emit = {.rate = 20}, .start = {.speed = 1, .attributes = {{"mass", "random(1, 2)"}}}}};
    return effect;
}

/// The fields that take a number, a vector and a colour, in each of an emitter's programs.
constexpr void (*places[])(Emitter&, const Value&) = {
    [](Emitter& it, const Value& value) { it.emit.rate = it.duration = it.delay = value; },
    [](Emitter& it, const Value& value) { it.start.life = it.start.spin = value; },
    [](Emitter& it, const Value& value) {
        it.update = {{"drag", {{"rate", value}}}};
        it.over_life.size = it.over_life.rotation = value;
    },
    [](Emitter& it, const Value& value) { it.update = {{"gravity", {{"acceleration", value}}}}; },
    [](Emitter& it, const Value& value) { it.over_life.color = value; },
};

} // namespace

bool run_expression(std::string_view input) {
    // It is played in the first place that takes it, counted from one that its length chooses.
    for (std::size_t i = 0; i < std::size(places); ++i) {
        Effect effect = effect_with_variables();
        places[(input.size() + i) % std::size(places)](effect.emitters[0], std::string(input));
        const Result<CompiledEffect> compiled = compile(std::move(effect));
        if (!compiled) {
            check_message(compiled.error());
            continue;
        }
        World world = small_world(4);
        const Instance played = world.play(*compiled);
        check_frame(world, 2.5, {&played, 1});
        return true;
    }
    return false;
}

} // namespace motes::fuzz
