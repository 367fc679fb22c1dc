#pragma once

#include "world/worker.hpp"

#include <span>

namespace motes::detail {

/// Sets `Motion::colliders` for the spans of instances of one effect.
void place_colliders(std::span<InstanceState* const> instances, Worker& worker);

} // namespace motes::detail
