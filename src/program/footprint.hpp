#pragma once

#include "program/program.hpp"

namespace motes::detail {

/// Sets the program's footprint, and the forms of its instructions, from its operands.
void survey(Program& program);

} // namespace motes::detail
