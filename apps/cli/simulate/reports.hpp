#pragma once

#include "simulate/simulation.hpp"

#include <string_view>

namespace motes::cli {

inline constexpr std::string_view particles_header =
    "time,instance,emitter,id,age,life,x,y,z,vx,vy,vz,size,rotation,r,g,b,a\n";

/// Prints one line of JSON. False if it could not be written.
bool print_summary(const Simulation& simulation);

/// Prints a CSV row for each live particle. False if they could not be written.
bool print_particles(const Simulation& simulation);

/// Runs the simulation to a time, and prints a CSV header and a row for each event on the way.
bool print_events(Simulation& simulation, double end);

} // namespace motes::cli
