#pragma once

#include "command_line.hpp"

namespace motes::cli {

inline void add_import(CLI::App& /*app*/, Action& /*action*/) {}

} // namespace motes::cli
