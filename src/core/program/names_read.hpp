#pragma once

#include <motes/value.hpp>

#include <string_view>
#include <vector>

namespace motes::detail {

/// The variables that a particle's value reads. A curve with no `over` reads "age", and any random
/// draw reads "id".
[[nodiscard]] std::vector<std::string_view> names_read(const Value& value);

/// Whether a particle's value stays the same all its life, whatever the host does.
[[nodiscard]] bool is_steady(const Value& value);

} // namespace motes::detail
