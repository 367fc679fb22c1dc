#pragma once

#include "core/effect/utf8.hpp"

#include <motes/result.hpp>

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

// The C library's files, and their errors.
namespace motes::detail {

struct CloseStream {
    void operator()(std::FILE* stream) const { std::fclose(stream); }
};
using Stream = std::unique_ptr<std::FILE, CloseStream>;

inline Stream open_stream(const std::filesystem::path& file, const char* mode) {
#ifdef _WIN32
    return Stream(_wfopen(file.c_str(), std::filesystem::path(mode).c_str()));
#else
    return Stream(std::fopen(file.c_str(), mode));
#endif
}

inline std::error_code last_error() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

inline Error file_error(std::string_view verb, const std::filesystem::path& file,
                        std::error_code cause) {
    return {.message = fmt::format("cannot {} the file: {}", verb, cause.message()),
            .file = to_utf8(file)};
}

} // namespace motes::detail
