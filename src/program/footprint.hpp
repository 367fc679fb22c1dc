#pragma once

#include "program/program.hpp"

namespace motes::detail {

[[nodiscard]] Footprint footprint_of(const Program& program);

} // namespace motes::detail
