#pragma once

#include <motes/value.hpp>

#include <string_view>
#include <vector>

namespace motes::detail {

/// Stands for any random draw in the result of `names_read`. No variable has this name.
inline constexpr std::string_view random_draw_name = "random()";

/// The variables that a particle's value reads. A curve with no `over` reads "age".
[[nodiscard]] std::vector<std::string_view> names_read(const Value& value);

/// Whether `names_read` has the name.
[[nodiscard]] bool reads_name(const Value& value, std::string_view name);

/// Whether a particle's value stays the same all its life, whatever the host does.
[[nodiscard]] bool is_steady(const Value& value);

} // namespace motes::detail
