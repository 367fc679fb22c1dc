#pragma once

#include "core/compile/scopes.hpp"

#include <array>

namespace motes::detail {

/// Whether the rule's `inherit_size` scales the whole frame of its children, and not their sizes.
[[nodiscard]] bool scales_frame(const EmitterSource& source, const Rule& rule);

/// The results `rule_result::frame`, of a rule whose children are attached.
[[nodiscard]] std::array<Real, attached::given>
trace_given_frame(Trace& trace, const ParticleState& parent, std::size_t rule);

} // namespace motes::detail
