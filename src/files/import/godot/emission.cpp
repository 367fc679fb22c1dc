#include "files/import/convert/values.hpp"
#include "files/import/godot/parts.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

// Godot has no rate. Each of `amount` slots is born once in each cycle of `lifetime`.
namespace motes::detail::godot {
namespace {

constexpr double no_end = std::numeric_limits<double>::infinity();

struct Slots {
    explicit Slots(const System& system)
        : count(std::round(std::clamp(system.object.number("amount", 8), 1.0, 1e7) *
                           system.object.share("amount_ratio", 1))),
          cycle(system.lifetime), span(cycle * (1 - system.object.share("explosiveness"))),
          jitter(system.object.share("randomness")), one_shot(system.object.flag("one_shot")) {}

    double count;
    double cycle;
    double span; ///< Of the births in a cycle.
    double jitter;
    bool one_shot;

    /// The births of a cycle that starts then, and is stopped after `time_left`.
    [[nodiscard]] Burst burst(double start, double time_left = no_end) const {
        if (span < 1e-3 || count == 1) return {.time = tidy(start), .count = count};
        const double born = std::min(count, std::ceil(count * time_left / span));
        return {.time = tidy(start),
                .count = born,
                .duration = tidy(span * born / count),
                .jitter = tidy(jitter)};
    }
};

/// A time for which it emits, in the emitter's seconds.
struct Window {
    double from = 0;
    double to = no_end;
};

struct Timing {
    std::vector<Window> windows{};
    double period = 0; ///< Of an animation that loops.
};

/// A node that nothing starts is taken to be started by a script.
Timing timing_of(const System& system, const Slots& slots) {
    constexpr std::size_t most_windows = 32;
    std::multimap<double, int> events; // 0 stops it, 1 starts it, and 2 starts it again.
    Timing timing;
    for (const bool restarts : {false, true}) {
        const AnimatedProperty* track = system.node.track(restarts ? "restart" : "emitting");
        if (track == nullptr) continue;
        timing.period = track->loops ? track->length * system.time_scale : 0;
        for (const auto& [time, transition, parts] : track->keys)
            events.emplace(time * system.time_scale, restarts                          ? 2
                                                     : !parts.empty() && parts[0] != 0 ? 1
                                                                                       : 0);
    }
    if (system.object.flag("emitting", true) && !events.contains(0)) events.emplace(0, 1);
    std::vector<Window>& windows = timing.windows;
    for (const auto& [time, event] : events) {
        const bool is_on = !windows.empty() && time < windows.back().to;
        if (is_on && event != 1) windows.back().to = time;
        if (event == 2 || (event == 1 && !is_on))
            windows.push_back({time, slots.one_shot ? time + slots.cycle : no_end});
    }
    std::erase_if(windows, [](const Window& window) { return window.to <= window.from; });
    if (windows.size() > most_windows) {
        system.report({}, Topic::emission, "only the first 32 starts of its animation are kept");
        windows.resize(most_windows);
    }
    if (windows.empty()) return {{{0, slots.one_shot ? slots.cycle : no_end}}};
    if (windows[0].from == 0 && std::isinf(windows[0].to)) timing.period = 0;
    return timing;
}

void emit_without_end(const Slots& slots, Emitter& emitter) {
    // In a crowd, nobody misses the particle that a stream lacks at its start.
    constexpr double crowd = 64;
    if (slots.span == slots.cycle && slots.jitter == 0) {
        emitter.emit.rate = tidy(slots.count / slots.cycle);
        if (slots.count < crowd) emitter.emit.bursts = {Burst{}};
        return;
    }
    emitter.duration = tidy(slots.cycle);
    emitter.loop = true;
    emitter.emit.bursts = {slots.burst(0)};
}

void emit_in(Window window, const Slots& slots, const System& system, Emit& emit) {
    constexpr double most_cycles = 16;
    const double length = window.to - window.from;
    const double cycles = std::ceil(length / slots.cycle - 1e-4);
    if (cycles > 1 && (slots.span == slots.cycle || cycles > most_cycles)) {
        if (slots.span != slots.cycle)
            system.report({}, Topic::emission, "its many cycles in the animation are one stream");
        emit.bursts.push_back({.time = tidy(window.from),
                               .count = std::ceil(slots.count * length / slots.cycle),
                               .duration = tidy(length),
                               .jitter = tidy(slots.jitter)});
        return;
    }
    for (int cycle = 0; cycle < cycles; ++cycle)
        emit.bursts.push_back(
            slots.burst(window.from + cycle * slots.cycle, length - cycle * slots.cycle));
}

void set_prewarm(System& system, const Slots& slots) {
    constexpr double longest = 300;
    Emitter& emitter = system.emitter;
    double seconds =
        system.object.number("preprocess") * (system.is_from(4, 4) ? 1 : system.time_scale);
    if (seconds <= 0) return;
    // One cycle is like any other once the first has filled the slots.
    if (!slots.one_shot && seconds > 2 * slots.cycle)
        seconds = slots.cycle + std::fmod(seconds, slots.cycle);
    const bool is_delayed = emitter.delay != Value(0);
    if (is_delayed || seconds > longest) {
        system.report(system.object.place("preprocess"), Topic::emission,
                      is_delayed ? "'preprocess' is ignored where an animation starts it later"
                                 : "'preprocess' is held to 300 seconds");
    }
    if (!is_delayed) emitter.prewarm = tidy(std::min(seconds, longest));
}

} // namespace

void convert_emission(System& system) {
    Emitter& emitter = system.emitter;
    const Slots slots(system);
    const double shortening = system.process().share("lifetime_randomness");
    emitter.start.life = range_value({system.lifetime * (1 - shortening), system.lifetime});
    Timing timing = timing_of(system, slots);
    if (system.is_sub_emitter) {
        emitter.capacity = static_cast<std::uint32_t>(std::max(slots.count, 1.0));
        (void)system.object.has("preprocess");
        return;
    }
    std::vector<Window>& windows = timing.windows;
    const double delay = timing.period > 0 ? 0 : windows[0].from;
    emitter.delay = tidy(delay);
    if (timing.period > 0) {
        emitter.duration = tidy(std::max(timing.period, 0.001));
        emitter.loop = true;
        windows.back().to = std::min(windows.back().to, timing.period);
    } else if (std::isinf(windows.back().to) && windows.size() > 1) {
        system.report({}, Topic::emission, "it emits from its first start on, without the pauses");
        windows = {{delay}};
    }
    if (std::isinf(windows[0].to)) {
        emit_without_end(slots, emitter);
    } else {
        for (const Window& window : windows)
            emit_in({window.from - delay, window.to - delay}, slots, system, emitter.emit);
    }
    set_prewarm(system, slots);
}

std::optional<Emitter> replacements_of(const System& system) {
    const double shortening = system.process().share("lifetime_randomness");
    const Slots slots(system);
    if (shortening < 0.01 || system.is_sub_emitter || (system.is_4 && system.on_gpu))
        return std::nullopt;
    if (slots.span < 0.98 * slots.cycle || !system.node.animated.empty()) {
        if (system.on_gpu || slots.span >= 0.98 * slots.cycle) {
            system.report(system.process().place("lifetime_randomness"), Topic::emission,
                          "a particle that dies early is not replaced at once");
        }
        return std::nullopt;
    }
    // They fill the time that the others leave, of which a short life covers only a part.
    const double overrun = std::max(2 * shortening - 1, 0.0) / shortening;
    const double covered = 1 - overrun * overrun * overrun / 3;
    const double gap = shortening * slots.cycle;
    Emitter more = system.emitter;
    more.name += " replaced";
    more.delay = tidy(slots.cycle - gap / 2);
    more.duration = slots.one_shot ? Value(tidy(gap / 2)) : Value();
    more.loop = false;
    more.emit = {.rate = tidy(slots.count / slots.cycle / covered)};
    more.update.push_back({"kill", {{"when", "age > " + term(MinMax{0, gap})}}});
    return more;
}

} // namespace motes::detail::godot
