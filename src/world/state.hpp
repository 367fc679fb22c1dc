#pragma once

#include "draw/painter.hpp"
#include "world/roster.hpp"
#include "world/simulator.hpp"

#include <motes/world.hpp>

#include <cstdint>
#include <vector>

namespace motes {

struct World::State {
    State(WorldSettings chosen, const detail::Kernels& kernels)
        : settings(std::move(chosen)), simulator(kernels, settings) {}

    /// Lets a frame pass that is `length` steps long and in which `whole` of the world's steps
    /// fall. `skipped` is the share of the host's frame that came before it and is left out.
    void run_frame(double length, std::uint32_t whole, double skipped);

    void end(detail::InstanceState& instance, bool by_kill);

    WorldSettings settings;
    detail::Simulator simulator;
    detail::Roster roster;
    detail::Painter painter;
    detail::Painter measurer; ///< For bounds, so that the last draw list stays valid.

    std::uint64_t steps = 0;
    double remainder = 0; ///< The steps since the last. It may be just below 0.
    double time_scale = 1;
    std::uint64_t unseeded = 0; ///< Instances played without a seed.
    std::vector<Ended> ended;
    std::vector<Ended> unreported;
};

} // namespace motes
