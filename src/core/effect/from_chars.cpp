#include "core/effect/from_chars.hpp"

#include <fast_float/fast_float.h>

#include <cmath>
#include <string_view>

namespace motes::detail {
namespace {

template <class Float>
std::from_chars_result read_float(const char* first, const char* last, Float& value) {
    Float read = 0;
    const auto [end, error] = fast_float::from_chars(first, last, read);
    if (error != std::errc{}) return {end, error};

    // Before version 4, fast_float gives 0 or infinity for what is out of range, and no error.
    if (read == 0 || std::isinf(read)) {
        const std::string_view text(first, static_cast<std::size_t>(end - first));
        if (text.find_first_of("123456789") < text.find_first_of("eE"))
            return {end, std::errc::result_out_of_range};
    }
    value = read;
    return {end, error};
}

} // namespace

std::from_chars_result from_chars(const char* first, const char* last, float& value) {
    return read_float(first, last, value);
}

std::from_chars_result from_chars(const char* first, const char* last, double& value) {
    return read_float(first, last, value);
}

} // namespace motes::detail
