#pragma once

#include <motes/math.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

namespace motes::detail {

/// The number that is all of this word, as exporters write them: with a plus sign or a decimal
/// comma too, and with Microsoft's "1.#IND" for one that is not finite.
[[nodiscard]] std::optional<double> parse_real(std::string_view word);

[[nodiscard]] std::optional<std::int64_t> parse_whole(std::string_view word);

/// The nearest float. It is infinite for a number that is too large.
[[nodiscard]] float to_float(double number);

/// Of three numbers, each as `to_float` has it.
[[nodiscard]] Vec3 vector_at(const double* parts);

} // namespace motes::detail
