#pragma once

#include "files/import/designer/keys.hpp"

#include <motes/blend.hpp>

namespace motes::detail::designer {

/// The file's pair of OpenGL factors, with `premultiply` off. An unknown one is 1, with a warning.
[[nodiscard]] Blend read_factors(Keys& keys);

} // namespace motes::detail::designer
