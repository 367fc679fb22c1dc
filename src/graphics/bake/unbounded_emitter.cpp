#include "graphics/bake/unbounded_emitter.hpp"

#include "core/effect/suggest.hpp"

#include <motes/image.hpp>
#include <motes/mesh_file.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace motes::bake {
namespace {

// In particles times steps. A population may pause between generations, so it is trusted to stay as
// it is only after the first of these.
constexpr std::uint64_t min_work_ahead = 20'000'000;
constexpr std::uint64_t max_work_ahead = 1'000'000'000;
constexpr double min_growth = 1.5; // Over the second half of the time so far.
// An effect that spawns itself is judged at each of these counts, since to fill a world is slow.
constexpr std::array<std::uint32_t, 2> early_counts{1'000'000, 4'000'000};
constexpr std::uint64_t min_multiple = 16; // Of the births that it would have without doing so.

/// True if rules lead from one emitter to the other, with no capacity on the way or at either end.
bool leads_to(const CompiledEffect& effect, std::size_t from, std::size_t to) {
    const std::vector<Emitter>& emitters = effect.expanded().emitters;
    std::vector<bool> seen(emitters.size());
    for (std::vector<std::size_t> open{from}; !open.empty();) {
        const Emitter& parent = emitters[open.back()];
        open.pop_back();
        if (parent.capacity) continue;
        for (const Rule& rule : parent.on) {
            const std::size_t child = *effect.find_emitter(rule.spawn);
            if (!seen[child]) open.push_back(child);
            seen[child] = true;
        }
    }
    return seen[to] && !emitters[to].capacity;
}

/// The effect without the rules by which its emitters spawn themselves. Nothing if it has none.
std::optional<CompiledEffect> without_cycles(const CompiledEffect& effect) {
    Effect cut = effect.source();
    std::size_t rules = 0;
    for (std::size_t i = 0; i < cut.emitters.size(); ++i) {
        const std::string& name = cut.emitters[i].name;
        const auto parent = effect.find_emitter(name.empty() ? std::to_string(i) : name);
        rules += std::erase_if(cut.emitters[i].on, [&](const Rule& rule) {
            return leads_to(effect, *effect.find_emitter(rule.spawn), *parent);
        });
    }
    if (rules == 0) return std::nullopt;
    auto compiled = compile(std::move(cut), {load_mesh, load_texture, load_vector_field});
    return compiled ? std::optional(*compiled) : std::nullopt;
}

/// Names the emitter with no capacity that has asked for most, or one that spawns itself and it.
std::optional<Error> name_cause(const World& world, Instance instance,
                                const CompiledEffect& effect) {
    const std::vector<Emitter>& emitters = effect.expanded().emitters;
    std::vector<std::uint64_t> asked(emitters.size());
    for (std::size_t i = 0; i < emitters.size(); ++i) {
        const Counts counts = world.counts(instance, i);
        if (!emitters[i].capacity) asked[i] = counts.spawned + counts.dropped;
    }
    if (2 * std::reduce(asked.begin(), asked.end()) <= world.counts(instance).live)
        return std::nullopt;
    const std::size_t fullest = std::ranges::max_element(asked) - asked.begin();
    std::size_t cause = fullest;
    for (std::size_t i = 0; i < emitters.size() && !leads_to(effect, cause, cause); ++i) {
        if (leads_to(effect, i, i) && leads_to(effect, i, fullest)) cause = i;
    }
    return Error{.message = fmt::format(
                     "the emitter {} grows without bound: the effect reaches {} million "
                     "particles after {:.2g} s; give it a 'capacity', or fewer births",
                     detail::quote(effect.emitter_name(cause)),
                     world.settings().max_particles / 1e6, world.age(instance).value_or(0)),
                 .field = fmt::format("emitters[{}]", cause)};
}

bool fills(std::uint64_t particles, const World& world) {
    return 100 * particles >= 99 * std::uint64_t{world.settings().max_particles};
}

/// Plays until the world is full, and returns true, or until that is not to be expected in time.
bool run_until_full(PreSimulation& ahead, double seconds) {
    const World& world = ahead.world();
    std::vector<double> history;
    for (std::uint64_t spawned = 0; !ahead.was_cancelled();) {
        // Particles that die at once are never live, but a step has room for only so many.
        const Counts counts = world.counts();
        const std::uint64_t born = counts.spawned - std::exchange(spawned, counts.spawned);
        if (fills(std::max(counts.live, born), world)) return true;

        history.push_back(static_cast<double>(counts.live));
        const bool grows = history.back() > min_growth * history[(history.size() - 1) / 2];
        const std::uint64_t work = ahead.work() + counts.spawned;
        if (ahead.seconds() >= seconds || ahead.has_ended() ||
            work > (grows ? max_work_ahead : min_work_ahead))
            break;
        ahead.run_to(std::min(ahead.seconds() + 1 / world.settings().step_rate, seconds));
    }
    return false;
}

} // namespace

std::optional<Error> find_unbounded_emitter(const World& world, Instance instance,
                                            const CompiledEffect& effect) {
    if (!fills(world.counts().live, world)) return std::nullopt;
    return name_cause(world, instance, effect);
}

std::optional<Error> find_unbounded_emitter(const Take& take, double seconds,
                                            const ShouldContinue& should_continue) {
    const auto play = [&](const CompiledEffect& effect, std::uint32_t max_particles) {
        Take probe{effect, take.options, take.motion, max_particles};
        // An instance that had ended would take its counts with it.
        probe.options.keep_alive = true;
        return PreSimulation(std::move(probe), should_continue);
    };
    const std::optional<CompiledEffect> plain = without_cycles(take.effect);
    for (const std::uint32_t count :
         std::span(early_counts).first(plain ? early_counts.size() : 0)) {
        PreSimulation ahead = play(take.effect, count);
        if (!run_until_full(ahead, seconds)) return std::nullopt;
        PreSimulation control = play(*plain, count);
        control.run_to(ahead.seconds());
        if (ahead.world().counts().spawned > min_multiple * control.world().counts().spawned)
            return name_cause(ahead.world(), ahead.instance(), take.effect);
    }
    PreSimulation ahead = play(take.effect, WorldSettings{}.max_particles);
    if (!run_until_full(ahead, seconds)) return std::nullopt;
    return name_cause(ahead.world(), ahead.instance(), take.effect);
}

std::optional<Error> find_unbounded_emitter(const Take& take, double seconds) {
    return find_unbounded_emitter(take, seconds, {});
}

} // namespace motes::bake
