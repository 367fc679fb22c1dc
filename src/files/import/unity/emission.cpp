#include "files/import/convert/values.hpp"
#include "files/import/unity/parts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail::unity {
namespace {

CurveRange between_counts(const Node& least, const Node& most) {
    return {Spline::steady(least.number()), Spline::steady(most.number(least.number()))};
}

std::vector<BurstEntry> read_bursts(const Node& module) {
    std::vector<BurstEntry> bursts;
    for (const Node& burst : module["m_Bursts"].items(limits::bursts)) {
        const Node& count = burst["countCurve"];
        bursts.push_back(
            {burst["time"].number(),
             count ? read_curve(count) : between_counts(burst["minCount"], burst["maxCount"]),
             std::max<std::int64_t>(burst["cycleCount"].whole(1), 0),
             std::max(burst["repeatInterval"].number(), 0.001), burst["probability"].number(1)});
    }
    for (int i = 0; module[fmt::format("cnt{}", i)] && i < 4 && !module["m_Bursts"]; ++i) {
        const auto old = [&](std::string_view name) -> const Node& {
            return module[fmt::format("{}{}", name, i)];
        };
        bursts.push_back({old("time").number(), between_counts(old("cnt"), old("cntmax"))});
    }
    const std::int64_t used = module["m_BurstCount"].whole(std::ssize(bursts));
    bursts.resize(static_cast<std::size_t>(std::clamp<std::int64_t>(used, 0, std::ssize(bursts))));
    return bursts;
}

Burst convert_burst(System& system, const BurstEntry& entry) {
    Burst burst{.time = tidy(entry.time), .count = system.over_cycle(entry.count)};
    if (entry.probability < 1) {
        if (entry.count.is_curve())
            system.report(system.data["EmissionModule"], Topic::emission,
                          "a burst with a probability has the mean of its count's curve");
        const std::string count = system.at_birth(
            entry.count.is_curve() ? Value(tidy(entry.count.mean())) : burst.count, {});
        burst.count = fmt::format("random() < {} ? {} : 0", tidy(entry.probability), count);
    }
    if (entry.cycles != 1) burst.every = tidy(entry.interval);
    if (entry.cycles > 1)
        burst.times =
            static_cast<std::uint32_t>(std::min<std::int64_t>(entry.cycles, 1'000'000'000));
    return burst;
}

/// No fewer than can be live at once.
double most_live(const System& system, const Emission& emission, double life) {
    if (system.is_child || emission.per_distance.most() > 0) return HUGE_VAL;
    double count =
        emission.rate.most() * (system.loops ? life : std::min(life, system.duration)) + 1;
    for (const BurstEntry& burst : emission.bursts) {
        const double in_cycle = burst.cycles == 0 ? system.duration / burst.interval + 1
                                                  : static_cast<double>(burst.cycles);
        count += burst.count.most() * in_cycle *
                 (system.loops ? std::floor(life / system.duration) + 2 : 1);
    }
    return count;
}

/// Gives the longest.
double set_life(System& system) {
    const CurveRange life = read_curve(system.initial["startLifetime"], 5).within(0);
    system.emitter.start.life = system.over_cycle(life);
    const Node& module = system.module("LifetimeByEmitterSpeedModule");
    if (!module) return life.most();
    const Double3 range = module["m_Range"].vec3({0, 1, 0}) * system.unit();
    const CurveRange share = read_curve(module["m_Curve"], 1).within(0);
    system.emitter.start.life = system.product_at_birth(
        system.emitter.start.life,
        share.between(range.x, range.y).to_value("length(instance_velocity)"), "life_share");
    return life.most() * share.most();
}

void set_clock(System& system) {
    constexpr double longest_prewarm = 300;
    Emitter& emitter = system.emitter;
    const Node& speed = system.data["simulationSpeed"].or_else(system.data["speed"]);
    emitter.time_scale = tidy(std::clamp(speed.number(1), 0.001, 100.0));
    if (emitter.time_scale != tidy(speed.number(1)))
        system.report(speed, Topic::motion,
                      fmt::format("the simulation speed is played as {}", emitter.time_scale));
    if (system.is_child) return;
    if (system.loops && system.data["prewarm"].flag()) {
        emitter.prewarm = tidy(std::min(system.duration, longest_prewarm));
        if (system.duration > longest_prewarm &&
            read_curve(system.initial["startLifetime"]).most() > longest_prewarm)
            system.report(system.data["prewarm"], Topic::emission,
                          "the prewarm is cut to 300 seconds");
    } else {
        const CurveRange delay = read_curve(system.data["startDelay"]).within(0);
        emitter.delay =
            CurveRange{Spline::steady(delay.low.at(0)), Spline::steady(delay.high.at(0))}
                .to_value();
    }
}

} // namespace

Emission read_emission(const System& system) {
    const Node& module =
        system.forces_on ? system.data["EmissionModule"] : system.module("EmissionModule");
    const bool is_by_distance = module["m_Type"].whole() == 1;
    const Node none;
    // Unity draws a rate anew in each frame.
    const auto rate = [](const Node& node) { return read_curve(node).within(0).averaged(); };
    Emission emission{
        rate(module["rateOverTime"].or_else(is_by_distance ? none : module["rate"])),
        rate(module["rateOverDistance"].or_else(is_by_distance ? module["rate"] : none)),
        read_bursts(module)};
    for (BurstEntry& burst : emission.bursts) {
        burst.time = std::max(burst.time, 0.0);
        burst.count = burst.count.within(0);
    }
    std::erase_if(emission.bursts, [&](const BurstEntry& burst) {
        return burst.count.most() <= 0 || burst.probability <= 0 || burst.time > system.duration;
    });
    return emission;
}

void set_emission(System& system) {
    Emitter& emitter = system.emitter;
    set_clock(system);
    const double life = set_life(system);
    const Emission emission = read_emission(system);
    if (!system.is_child) {
        emitter.emit.rate = system.over_cycle(emission.rate);
        emitter.emit.per_distance = system.over_cycle(emission.per_distance);
        for (const BurstEntry& entry : emission.bursts)
            emitter.emit.bursts.push_back(convert_burst(system, entry));
        const bool repeats = std::ranges::any_of(
            emission.bursts, [](const BurstEntry& it) { return it.cycles != 1; });
        const bool flows = emission.rate.most() > 0 || emission.per_distance.most() > 0;
        if (system.loops ? !emission.bursts.empty() : flows || repeats) system.keep_cycle();
    }
    const double capacity = std::floor(system.initial["maxNumParticles"].number(1000));
    if (capacity < 1) emitter.enabled = false;
    if (capacity >= 1 && most_live(system, emission, life) > capacity)
        emitter.capacity = static_cast<std::uint32_t>(capacity);
    if (system.data["ringBufferMode"].flag())
        system.report(
            system.data["ringBufferMode"], Topic::emission,
            "the ring buffer mode is not supported; particles die at the end of their lives");
}

} // namespace motes::detail::unity
