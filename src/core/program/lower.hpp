#pragma once

#include "core/program/graph.hpp"
#include "core/program/program.hpp"

#include <span>

namespace motes::detail {

/// A value that a program leaves in a place of its caller's choice.
struct Write {
    Operand place{};
    Real value{};
};

/// The program that does the writes and computes the results, and nothing else. Reads see the
/// values from before any write. A result that varies is computed for each particle.
[[nodiscard]] Program lower(Graph& graph, std::span<const Write> writes,
                            std::span<const Real> results);

/// Sets the program's footprint, and the forms of its instructions, from its operands.
void find_footprint(Program& program);

} // namespace motes::detail
