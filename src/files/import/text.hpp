#pragma once

#include <map>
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

/// Takes the first line and its end, in any system's form, and gives the line.
std::string_view take_line(std::string_view& text);

[[nodiscard]] bool contains(std::string_view text, std::string_view part);
[[nodiscard]] bool contains_any(std::string_view text,
                                std::initializer_list<std::string_view> parts);

/// A file's name without its folders and its extension.
[[nodiscard]] std::string stem_of(std::string_view path);

/// As "2 Light, 1 script".
[[nodiscard]] std::string list_of_counts(const std::map<std::string, std::size_t>& counts);

/// The end of a message that suggests the name. Empty if there is none.
[[nodiscard]] std::string did_you_mean(std::optional<std::string_view> name);

} // namespace motes::detail
