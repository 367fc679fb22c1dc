#pragma once

#include <charconv>
#include <concepts>

namespace motes::detail {

/// As `std::from_chars`, which libc++ has only for integers.
std::from_chars_result from_chars(const char* first, const char* last, float& value);
std::from_chars_result from_chars(const char* first, const char* last, double& value);

std::from_chars_result from_chars(const char* first, const char* last, std::integral auto& value) {
    return std::from_chars(first, last, value);
}

} // namespace motes::detail
