#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace motes::detail {

/// Without the spaces and tabs at its ends.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// The number that the whole text spells, if it is within `largest_number` of 0.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// The message for a setting whose text `parse_number` refuses.
[[nodiscard]] std::string not_a_number(std::string_view name, std::string_view text);

/// The warning for a key that is given again.
[[nodiscard]] std::string repeated_key(std::string_view key);

} // namespace motes::detail
