#pragma once

#include "core/program/graph.hpp"

#include <optional>

namespace motes::detail {

/// `base` + `slope` × something, where neither differs between particles.
struct Line {
    Real base{};
    Real slope{};
};

/// The value as a line in `t`, if it is plain that it is one. It may round differently.
[[nodiscard]] std::optional<Line> as_line(Real value, Real t);

} // namespace motes::detail
