#include "core/compile/prewarm_cost.hpp"

#include "core/compile/population.hpp"
#include "core/effect/suggest.hpp"

#include <motes/world.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail {
namespace {

/// Of one step with so many particles, in operations on one.
double step_cost(const EmitterProgram& emitter, double particles) {
    constexpr double call = 64;
    constexpr double sweep = 64;
    const auto cost = [&](const Program& program, double rows) {
        const auto each = static_cast<double>(program.each.size());
        return (each + static_cast<double>(program.once.size())) * call +
               (each + (std::ranges::count(program.each, Op::collide, &Instruction::op) != 0 ? sweep
                                                                                             : 0)) *
                   rows;
    };
    double sum = cost(emitter.lean.step, particles) + cost(emitter.lean.spawn, 0);
    for (const SyncPoint& each : emitter.lean.sync_points) sum += cost(each.before, particles);
    return sum + (emitter.emission.flow ? cost(*emitter.emission.flow, 0) : 0);
}

} // namespace

Finding check_prewarm(const EffectProgram& effect) {
    const std::vector<Emitter>& emitters = effect.expanded.emitters;
    const auto longest = std::ranges::max_element(emitters, {}, &Emitter::prewarm);
    if (longest == emitters.end() || longest->prewarm == 0) return {};

    double longest_seconds = 0;
    for (const EmitterProgram& each : effect.emitters)
        longest_seconds = std::max(longest_seconds, each.emission.prewarm);
    const WorldSettings world;
    const std::vector<double> live = estimate_population(effect, longest->prewarm);
    std::vector<double> costs;
    double total = 0;
    for (std::size_t i = 0; i < live.size(); ++i) {
        const bool runs_alone = effect.emitters[i].emission.emits();
        const double steps =
            (runs_alone ? effect.emitters[i].emission.prewarm : longest_seconds) * world.step_rate;
        const double particles = std::min(live[i], static_cast<double>(world.max_particles));
        total += costs.emplace_back(steps * step_cost(effect.emitters[i], particles));
    }
    if (total <= static_cast<double>(limits::prewarm_operations)) return {};

    const auto dearest = static_cast<std::size_t>(std::ranges::max_element(costs) - costs.begin());
    const bool has_own = emitters[dearest].prewarm > 0;
    return Fault{
        fmt::format("emitters[{}].prewarm",
                    has_own ? dearest : static_cast<std::size_t>(longest - emitters.begin())),
        fmt::format("this 'prewarm' would take more than the limit of {} operations, most "
                    "of them in the emitter {}; shorten it, or have fewer particles",
                    limits::prewarm_operations, quote(effect.emitters[dearest].name))};
}

} // namespace motes::detail
