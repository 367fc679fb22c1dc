#include "commands.hpp"
#include "console.hpp"
#include "effect_argument.hpp"
#include "simulate/reports.hpp"
#include "simulate/simulation.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace motes::cli {

int run_simulate(const SimulateCommand& command) {
    const auto effect = open_effect(command.effect);
    if (!effect) return fail(effect.error());
    if (const Status fit = check_parameters(*effect, command.parameters); !fit)
        return fail(fit.error(), exit_wrong_call);
    auto world = World::create({.max_frame_seconds = 60, .simd = command.simd});
    if (!world) return fail(world.error());
    if (command.threads > 1) warn({"this version has no threads; running on one"});
    if (command.backend != "cpu") warn({"this version has no GPU backend; running on the CPU"});

    Simulation simulation(*std::move(world), *effect, command);
    if (command.dump == "events") {
        return print_events(simulation, std::ranges::max(command.times)) ? exit_success
                                                                         : exit_failure;
    }
    const bool particles = command.dump == "particles";
    if (particles) print(particles_header);
    for (const double time : std::set(command.times.begin(), command.times.end())) {
        simulation.run_to(time);
        const bool written = particles ? print_particles(simulation) : print_summary(simulation);
        if (!written) return exit_failure;
    }
    return exit_success;
}

} // namespace motes::cli
