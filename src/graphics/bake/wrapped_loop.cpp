#include "graphics/bake/wrapped_loop.hpp"

#include <motes/image.hpp>
#include <motes/mesh_file.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

namespace motes::bake {
namespace {

constexpr double longest_tail = 30;
constexpr double max_copies = 8; // Of a particle at once. More show as strands along their path.

bool flows(const Emitter& emitter) {
    return emitter.emit.rate != Value(0) || emitter.emit.per_distance != Value(0);
}

bool has_word(std::string_view text, std::string_view word) {
    const auto is_in_name = [&](std::size_t at) {
        return at < text.size() &&
               (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
    };
    for (std::size_t at = text.find(word); at < text.size(); at = text.find(word, at + 1)) {
        if ((at == 0 || !is_in_name(at - 1)) && !is_in_name(at + word.size())) return true;
    }
    return false;
}

bool reads_time(const Value& value) {
    return has_word(value.text, "time") || std::ranges::any_of(value.parts, reads_time);
}

bool births_follow_clock(const Emitter& emitter) {
    // A new field of `Start` breaks this line, and so is not forgotten.
    const auto& [life, position, direction, spread, speed, velocity, inherited, size, rotation,
                 spin, color, attributes, vertical_spread] = emitter.start;
    const Emit& emit = emitter.emit;
    const std::array values{
        &emit.rate, &emit.per_distance, &life, &position, &direction, &spread, &speed,
        &velocity,  &inherited,         &size, &rotation, &spin,      &color,  &vertical_spread};
    return std::ranges::any_of(values, [](const Value* value) { return reads_time(*value); }) ||
           std::ranges::any_of(emit.bursts, reads_time, &Burst::count) ||
           std::ranges::any_of(attributes, reads_time, &NamedValue::value) ||
           std::ranges::any_of(emitter.shape.settings, reads_time, &NamedValue::value);
}

/// Particles of different playings can be neither one strip nor one pile.
bool joins_particles(const Emitter& emitter) {
    return (emitter.draw.type == DrawType::ribbon && flows(emitter)) ||
           std::ranges::count(emitter.update, "contacts", &Module::type) > 0;
}

bool can_wrap(const Emitter& emitter) {
    // The emitters of a nested effect are out of the reach of `fit_to_period`.
    if (!emitter.effect.empty()) return !emitter.enabled;
    if (joins_particles(emitter) || births_follow_clock(emitter)) return false;
    if (!flows(emitter) && emitter.emit.bursts.empty()) return true;
    if (emitter.time_scale != 1) return false;
    const bool repeats = emitter.duration.is_set()
                             ? emitter.loop
                             : std::ranges::all_of(emitter.emit.bursts, is_endless);
    return repeats && (!emitter.duration.is_set() || emitter.delay.form == Value::Form::number);
}

/// Makes one period's births join those of the next with no gap and none twice.
void fit_to_period(Emitter& emitter, const Replay& replay) {
    const double step = 1 / replay.step_rate;
    const double period = static_cast<double>(replay.period_steps) * step;
    emitter.prewarm = 0;
    emitter.fade_out.reset(); // Each playing is stopped, and its particles must live on.
    // A delay keeps cycles and bursts in step with each other, and would be a gap in a flow. A hair
    // more leaves a burst at the period's very end to the next playing.
    const bool steady = !emitter.duration.is_set() && flows(emitter);
    emitter.delay = (steady ? 0 : emitter.delay.number) + step / 100;
    Value& rate = emitter.emit.rate;
    if (!steady || (rate.form != Value::Form::number && rate.form != Value::Form::text)) return;
    const std::string own = rate.text.empty() ? fmt::format("{}", rate.number) : rate.text;
    rate = fmt::format("floor(({}) * {} + 0.5) / {}", own, period, period - step / 20);
}

} // namespace

bool is_endless(const Burst& burst) {
    return burst.every && !burst.times;
}

bool emits_for_ever(const Emitter& emitter) {
    if (emitter.duration.is_set()) {
        return emitter.loop && (flows(emitter) || !emitter.emit.bursts.empty());
    }
    return flows(emitter) || std::ranges::any_of(emitter.emit.bursts, is_endless);
}

std::optional<WrappedLoop> find_wrapped_loop(const Take& take, const Replay& replay,
                                             double built_up,
                                             const ShouldContinue& should_continue) {
    Effect effect = take.effect.source();
    if (take.motion.velocity != Vec3{} || !std::ranges::all_of(effect.emitters, can_wrap)) {
        return std::nullopt;
    }
    for (Emitter& emitter : effect.emitters) fit_to_period(emitter, replay);
    auto fitted = compile(std::move(effect), {load_mesh, load_texture, load_vector_field});
    if (!fitted) return std::nullopt;
    WrappedLoop wrapped{{std::move(*fitted), take.options, take.motion, take.max_particles}};

    const double period = static_cast<double>(replay.period_steps) / replay.step_rate;
    const double latest_end = period + std::min(longest_tail, max_copies * period);
    PreSimulation replayed(wrapped.take, should_continue, replay);
    while (!replayed.has_ended()) {
        if (replayed.was_cancelled() || replayed.seconds() > latest_end) return {};
        replayed.run_to(replayed.seconds() + 1 / replay.step_rate);
    }
    wrapped.life = replayed.seconds();

    // A capacity or a cycle that the period cuts short may still make it far fuller or emptier.
    PreSimulation original(take, should_continue);
    original.run_to(built_up);
    const double wanted = original.mean_live_over(std::max(period, wrapped.life));
    const double got = replayed.mean_live_over(period);
    return got <= 2 * wanted && wanted <= 2 * got ? std::optional(wrapped) : std::nullopt;
}

} // namespace motes::bake
