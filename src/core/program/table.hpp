#pragma once

#include "core/program/graph.hpp"

#include <motes/limits.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace motes::detail {

using TableRow = std::array<float, 4>;

/// Some rows of an effect's tables: data that is too large to be constants in its programs.
struct RowTable {
    std::size_t first = 0;
    std::size_t rows = 0;

    /// Records the look-up of a row. Any number is rounded down and brought into the table.
    [[nodiscard]] std::array<Real, 4> at(Graph& graph, Real row) const;
};

/// In all of an effect's tables. Floats count this far.
inline constexpr std::size_t max_rows = 3 * limits::emitting_triangles;

/// Adds rows, of which there is at least one, to `all`. Nothing if they would then be too many.
[[nodiscard]] std::optional<RowTable> add_table(std::vector<float>& all,
                                                std::span<const TableRow> rows);

} // namespace motes::detail
