#pragma once

#include <string_view>

namespace motes::detail {

/// Of a call that is refused because an array cannot grow.
inline constexpr std::string_view no_memory_message = "there is not enough memory";

} // namespace motes::detail
