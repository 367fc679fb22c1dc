#include "backend.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "effect_argument.hpp"
#include "jobs.hpp"
#include "simulate/reports.hpp"
#include "simulate/simulation.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace motes::cli {
namespace {

/// False if the output could not be written.
bool run_and_report(Simulation& simulation, const SimulateCommand& command) {
    if (command.dump == "events") return print_events(simulation, std::ranges::max(command.times));
    const bool particles = command.dump == "particles";
    if (particles) print(particles_header);
    for (const double time : std::set(command.times.begin(), command.times.end())) {
        simulation.run_to(time);
        if (!(particles ? print_particles(simulation) : print_summary(simulation))) return false;
    }
    return true;
}

} // namespace

int run_simulate(const SimulateCommand& command) {
    const auto effect = open_effect(command.effect, command.images);
    if (!effect) return fail(effect.error());
    if (const Status fit = check_parameters(*effect, command.parameters); !fit)
        return fail(fit.error(), exit_wrong_call);
    const HeadlessBackend backend(command.backend);
    auto world = World::create({.max_frame_seconds = 60,
                                .simd = command.simd,
                                .jobs = make_jobs(command.threads),
                                .gpu = backend.gpu()});
    if (!world) return fail(world.error());

    Simulation simulation(*std::move(world), *effect, command);
    const bool written = run_and_report(simulation, command);
    warn_of_fallbacks(simulation.fallbacks(), command.effect);
    return written ? exit_success : exit_failure;
}

} // namespace motes::cli
