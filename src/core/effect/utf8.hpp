#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace motes::detail {

struct Character {
    char32_t code = 0;
    std::size_t bytes = 0;

    [[nodiscard]] bool is_control() const { return code < 0x20 || (code >= 0x7f && code < 0xa0); }
};

/// The character that the text starts with. Nothing if it is empty or starts with invalid UTF-8.
[[nodiscard]] std::optional<Character> first_character(std::string_view text);

/// The offset of the first byte that is not valid UTF-8.
[[nodiscard]] std::optional<std::size_t> find_invalid_utf8(std::string_view text);

[[nodiscard]] std::string_view without_byte_order_mark(std::string_view text);

/// A path as UTF-8 with forward slashes, on every platform.
[[nodiscard]] std::string to_utf8(const std::filesystem::path& path);

[[nodiscard]] std::filesystem::path path_from_utf8(std::string_view text);

/// Changes only the letters of ASCII.
[[nodiscard]] std::string lower_case(std::string_view text);

} // namespace motes::detail
