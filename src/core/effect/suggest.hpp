#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace motes::detail {

/// A user's text in single quotes, made safe for a one-line message: control characters and
/// invalid UTF-8 are escaped, and a long text is cut short.
[[nodiscard]] std::string quote(std::string_view text);

/// The text with control characters and invalid UTF-8 escaped, so that a terminal only shows it.
[[nodiscard]] std::string printable(std::string_view text);

/// The known name that `name` is most likely a slip for, if any is near.
[[nodiscard]] std::optional<std::string_view> nearest_name(std::string_view name,
                                                           std::span<const std::string_view> known);

/// "unknown field 'sped'; did you mean 'speed'?", where `what` is "field". If no known name is
/// near, it lists them.
[[nodiscard]] std::string unknown_name(std::string_view what, std::string_view name,
                                       std::span<const std::string_view> known);

} // namespace motes::detail
