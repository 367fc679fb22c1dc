#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace motes::detail {

/// What is wrong with an `Effect`. Whoever holds the effect's text turns this into a line and a
/// column, so that each rule is written once for files and for effects built in code.
struct Fault {
    /// The path that the value has in a file, such as "emitters[0].update[1].rate.curve[2][1]".
    /// Where the file leaves the value out, the nearest enclosing one stands for it.
    std::string field{};
    std::string message{};
    /// The byte at fault, when the value is an expression.
    std::optional<std::size_t> offset{};
};

} // namespace motes::detail
