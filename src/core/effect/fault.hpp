#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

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
    /// Whether the fault is in the field's name rather than in its value.
    bool in_name = false;
};

/// The outcome of a check: nothing if all is well.
using Finding = std::optional<Fault>;

/// A fault in the value that is being checked, for `within` to give a path.
[[nodiscard]] Finding refuse(std::string message);

/// A fault in the name of a field of the object that is being checked.
[[nodiscard]] Finding refuse_name(std::string_view name, std::string message);

/// Puts a field's name in front of the path of a fault that was found inside that field.
[[nodiscard]] Finding within(std::string_view name, Finding finding);

/// The same for an element of a list.
[[nodiscard]] Finding within(std::size_t index, Finding finding);

} // namespace motes::detail
