#pragma once

#include <span>
#include <string>
#include <string_view>

namespace motes::detail {

/// A user's text in single quotes, made safe for a one-line message: control characters and
/// invalid UTF-8 are escaped, and a long text is cut short.
[[nodiscard]] std::string quote(std::string_view text);

/// The text with control characters and invalid UTF-8 escaped, so that a terminal only shows it.
[[nodiscard]] std::string printable(std::string_view text);

/// "unknown field 'sped'; did you mean 'speed'?", where `what` is "field". If no known name is
/// near, it lists them.
[[nodiscard]] std::string unknown_name(std::string_view what, std::string_view name,
                                       std::span<const std::string_view> known);

} // namespace motes::detail
