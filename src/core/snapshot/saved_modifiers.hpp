#pragma once

#include "core/snapshot/bytes.hpp"
#include "core/world/external_forces.hpp"
#include "core/world/instance.hpp"

// An instance's modifiers and mesh, and a world's forces. Version 1 has none of them.
namespace motes::detail {

void write_modifiers(ByteWriter& out, const Motion& motion);
/// Reads and checks them.
void read_modifiers(ByteReader& in, Motion& motion);

void write_forces(ByteWriter& out, const ExternalForces& forces);
/// Reads and checks them.
void read_forces(ByteReader& in, ExternalForces& forces);

} // namespace motes::detail
