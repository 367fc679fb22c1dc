#pragma once

#include <string>
#include <string_view>

namespace motes::detail {

[[nodiscard]] std::string encode_base64(std::string_view bytes);

/// Skips characters outside the alphabet, such as line breaks, and stops at the first '='.
[[nodiscard]] std::string decode_base64(std::string_view text);

} // namespace motes::detail
