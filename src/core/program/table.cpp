#include "core/program/table.hpp"

#include "core/program/real.hpp"

namespace motes::detail {

std::array<Real, 4> RowTable::at(Graph& graph, Real row) const {
    const Real inside = min(max(floor(row), 0.0F), static_cast<float>(rows - 1));
    const Real index = inside + static_cast<float>(first);
    std::array<Real, 4> parts;
    graph.record(Op::look_up, {&index, 1}, parts);
    return parts;
}

std::optional<RowTable> add_table(std::vector<float>& all, std::span<const TableRow> rows) {
    const RowTable added{all.size() / TableRow().size(), rows.size()};
    if (added.first + added.rows > max_rows) return std::nullopt;
    for (const TableRow& row : rows) all.insert(all.end(), row.begin(), row.end());
    return added;
}

} // namespace motes::detail
