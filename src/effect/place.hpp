#pragma once

#include "effect/fault.hpp"
#include "effect/tree.hpp"

#include <motes/result.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace motes::detail {

/// An error with the line and the column of a byte of `text`, which is valid UTF-8 up to there.
[[nodiscard]] Error error_at(std::string_view text, std::size_t offset, std::string message);

/// The error for a fault in the effect that was read from `text`, whose tree is `root`.
[[nodiscard]] Error place_fault(Fault fault, const Node& root, std::string_view text);

} // namespace motes::detail
