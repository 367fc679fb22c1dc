#pragma once

#include "world/instance.hpp"

#include <cstddef>
#include <span>

// A small emitter is done before a program could fetch its rows ahead. So the loops over instances
// ask for those that are some turns away, and follow a pointer only once its target has come.
namespace motes::detail::lookahead {

/// Rows are asked for so many turns before they are used.
inline constexpr std::size_t rows_lead = 2;

using Instances = std::span<const InstanceState* const>;

void fetch_for_step(const EmitterState& emitter);

/// Each of these is for the turn of `instances[i]`.
void fetch_states(Instances instances, std::size_t i);
void fetch_for_culling(Instances instances, std::size_t i);
void fetch_for_drawing(Instances instances, std::size_t i, std::size_t emitter);

} // namespace motes::detail::lookahead
