#include "core/effect/stream.hpp"

#include <motes/file.hpp>

namespace motes {
namespace {

using namespace detail;
namespace fs = std::filesystem;

Error too_large(const fs::path& file, std::size_t max_bytes) {
    constexpr std::size_t mebibyte = std::size_t{1} << 20U;
    const bool whole = max_bytes % mebibyte == 0;
    return {.message =
                fmt::format("the file is larger than the limit of {} {}",
                            whole ? max_bytes / mebibyte : max_bytes, whole ? "MiB" : "bytes"),
            .file = to_utf8(file)};
}

} // namespace

Result<std::string> read_file(const fs::path& file, std::size_t max_bytes) {
    std::error_code no_size;
    const std::uintmax_t size = fs::file_size(file, no_size);
    if (no_size == std::errc::is_a_directory) return file_error("read", file, no_size);
    if (!no_size && size > max_bytes) return too_large(file, max_bytes);

    const Stream stream = open_stream(file, "rb");
    if (!stream) return file_error("read", file, last_error());
    std::string bytes;
    if (!no_size) bytes.reserve(static_cast<std::size_t>(size));
    // A pipe has no size and a file may grow, so the limit is checked as the bytes come.
    std::string block(std::size_t{1} << 16U, '\0');
    while (std::feof(stream.get()) == 0) {
        const std::size_t count = std::fread(block.data(), 1, block.size(), stream.get());
        if (std::ferror(stream.get()) != 0) return file_error("read", file, last_error());
        if (count > max_bytes - bytes.size()) return too_large(file, max_bytes);
        bytes.append(block, 0, count);
    }
    return bytes;
}

Status write_file(const fs::path& file, std::string_view bytes) {
    FileSet files;
    const Status added = files.add(file, bytes);
    return added ? files.commit() : added;
}

} // namespace motes
