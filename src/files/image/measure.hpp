#pragma once

#include <motes/result.hpp>

#include <cstddef>
#include <string_view>

namespace motes::detail {

/// How many pixels `decode_image` and `load_texture` would give, from the image's header alone.
/// They may yet fail on what follows it. A built-in texture counts as none.
Result<std::size_t> measure_image(std::string_view bytes);
Result<std::size_t> measure_texture(std::string_view source);

} // namespace motes::detail
