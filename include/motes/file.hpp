#pragma once

#include <motes/limits.hpp>
#include <motes/result.hpp>

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace motes {

/// The bytes of a file. One of more than `max_bytes` is refused, without being read whole.
Result<std::string> read_file(const std::filesystem::path& file,
                              std::size_t max_bytes = limits::file_bytes);

/// Writes to a temporary name beside `file` and renames it, so that a failure leaves an existing
/// file as it was. The file keeps its permissions, a symbolic link to it stays a link, and a
/// read-only one is refused. A device or a pipe is written to directly.
Status write_file(const std::filesystem::path& file, std::string_view bytes);

} // namespace motes
