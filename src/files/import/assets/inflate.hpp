#pragma once

#include <motes/result.hpp>

#include <string>
#include <string_view>

namespace motes::detail {

/// True if the bytes start like a gzip or a zlib stream.
[[nodiscard]] bool is_deflated(std::string_view bytes);

/// Expands either kind of stream. Stops with an error at `limits::file_bytes`.
Result<std::string> inflate_bytes(std::string_view bytes);

} // namespace motes::detail
