#pragma once

#include "files/import/pixi/json.hpp"

#include <string>

namespace motes::detail::pixi {

/// Stands for the distance along the path in what `read_path` returns.
inline constexpr char path_variable = '@';

/// Translates a path, which is JavaScript in `x`, into an expression. With none, y = x.
[[nodiscard]] std::string read_path(const Json& json);

} // namespace motes::detail::pixi
