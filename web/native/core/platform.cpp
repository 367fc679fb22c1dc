// The parts of the core that a page does differently: it has no disk, and JavaScript reads numbers.
#include "core/effect/from_chars.hpp"
#include "core/effect/utf8.hpp"

#include <motes/file.hpp>

#include <emscripten.h>

#include <chrono>

/// In read_number.js.
extern "C" double read_number(const char* first, const char* last, bool is_float,
                              std::size_t* length, bool* is_in_range);

namespace motes {
namespace {

template <class Float>
std::from_chars_result read_float(const char* first, const char* last, Float& value) {
    std::size_t length = 0;
    bool is_in_range = false;
    const double read =
        read_number(first, last, std::is_same_v<Float, float>, &length, &is_in_range);
    if (length == 0) return {first, std::errc::invalid_argument};
    if (!is_in_range) return {first + length, std::errc::result_out_of_range};
    value = static_cast<Float>(read);
    return {first + length, std::errc{}};
}

} // namespace

std::from_chars_result detail::from_chars(const char* first, const char* last, float& value) {
    return read_float(first, last, value);
}

std::from_chars_result detail::from_chars(const char* first, const char* last, double& value) {
    return read_float(first, last, value);
}

Result<std::string> read_file(const std::filesystem::path& file, std::size_t /*max_bytes*/) {
    return Error{.message = "cannot read the file: only `loadEffect` fetches files",
                 .file = detail::to_utf8(file)};
}

} // namespace motes

// libc++'s own forms of these two report errors of the system, and so take `printf` with them.

std::chrono::steady_clock::time_point std::chrono::steady_clock::now() noexcept {
    return time_point(duration(static_cast<rep>(emscripten_get_now() * 1e6)));
}

// NOLINTNEXTLINE(bugprone-reserved-identifier)
std::filesystem::file_status std::filesystem::__status(const path& /*file*/,
                                                       error_code* /*error*/) {
    return file_status(file_type::not_found);
}
