#include "bake/runaway.hpp"

#include "effect/suggest.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::bake {
namespace {

// In particles times steps. A population may pause between generations, so it is trusted to stay as
// it is only after the first of these.
constexpr std::uint64_t least_work_ahead = 20'000'000;
constexpr std::uint64_t most_work_ahead = 1'000'000'000;
constexpr double least_growth = 1.5; // Over the second half of the time so far.
// Enough to bear out the compiler's warning, long before a whole world is full.
constexpr std::uint32_t foretold_particles = 200'000;

/// The compiler's warning of an emitter that spawns itself without bound, if it has one.
const Error* warning_of_cycle(const CompiledEffect& effect) {
    for (const Error& warning : effect.warnings()) {
        if (warning.field.ends_with(']') && warning.field.find(".on[") != std::string::npos)
            return &warning;
    }
    return nullptr;
}

/// Names the emitter that has asked for most, if one with no capacity has.
std::optional<Error> blame(const World& world, Instance instance, const CompiledEffect& effect) {
    std::size_t fullest = 0;
    std::uint64_t most = 0;
    for (std::size_t i = 0; i < effect.source().emitters.size(); ++i) {
        const Counts counts = world.counts(instance, i);
        const std::uint64_t asked =
            effect.source().emitters[i].capacity ? 0 : counts.spawned + counts.dropped;
        if (asked > most) fullest = i;
        most = std::max(most, asked);
    }
    if (most < world.counts(instance).live / 2 || most == 0) return std::nullopt;
    // What the cycle spawns may outnumber it, and is not the cause.
    if (const Error* warning = warning_of_cycle(effect))
        fullest = std::stoul(warning->field.substr(warning->field.find('[') + 1));
    return Error{.message = fmt::format(
                     "the emitter {} runs away: the effect reaches {} particles after {:.3g} s; "
                     "give it a 'capacity', or fewer births",
                     detail::quote(effect.emitter_name(fullest)), world.settings().max_particles,
                     world.age(instance).value_or(0)),
                 .field = fmt::format("emitters[{}].capacity", fullest)};
}

bool fills(std::uint64_t particles, const World& world) {
    return 100 * particles >= 99 * std::uint64_t{world.settings().max_particles};
}

} // namespace

std::optional<Error> find_runaway(const World& world, Instance instance,
                                  const CompiledEffect& effect) {
    return fills(world.counts().live, world) ? blame(world, instance, effect) : std::nullopt;
}

std::optional<Error> find_runaway(const Take& take, double seconds, const GoOn& go_on) {
    Take probe = take;
    probe.options.keep_alive = true; // An instance that had ended would take its counts with it.
    probe.max_particles = warning_of_cycle(take.effect) != nullptr ? foretold_particles
                                                                   : WorldSettings{}.max_particles;
    PreSimulation ahead(std::move(probe), go_on);
    const World& world = ahead.world();
    std::vector<double> history;
    for (std::uint64_t spawned = 0; !ahead.was_cut_short();) {
        // Particles that die at once are never live, but a step has room for only so many.
        const Counts counts = world.counts();
        const std::uint64_t born = counts.spawned - std::exchange(spawned, counts.spawned);
        if (fills(std::max(counts.live, born), world))
            return blame(world, ahead.instance(), take.effect);

        history.push_back(static_cast<double>(counts.live));
        const bool grows = history.back() > least_growth * history[(history.size() - 1) / 2];
        const std::uint64_t work = ahead.work() + counts.spawned;
        if (ahead.seconds() >= seconds || ahead.has_ended() ||
            work > (grows ? most_work_ahead : least_work_ahead))
            break;
        ahead.run_to(std::min(ahead.seconds() + 1 / world.settings().step_rate, seconds));
    }
    return std::nullopt;
}

std::optional<Error> find_runaway(const Take& take, double seconds) {
    return find_runaway(take, seconds, {});
}

} // namespace motes::bake
