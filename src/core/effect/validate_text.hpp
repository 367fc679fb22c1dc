#pragma once

#include "core/effect/fault.hpp"

#include <cstddef>
#include <string_view>

namespace motes::detail {

/// For text that stands in messages and tables, or is given to the operating system.
[[nodiscard]] Finding validate_line(std::string_view text, std::string_view what,
                                    std::size_t max_bytes);

/// For the name of an image or of a mesh. Neither opens a file.
[[nodiscard]] Finding validate_texture(std::string_view texture);
[[nodiscard]] Finding validate_mesh(std::string_view mesh);

} // namespace motes::detail
