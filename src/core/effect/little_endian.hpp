#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace motes::detail {

/// The unsigned number in `size` bytes at `offset`, with the lowest byte first. Bytes past the end
/// count as 0.
[[nodiscard]] inline std::uint64_t little_endian(std::string_view bytes, std::size_t offset,
                                                 std::size_t size) {
    bytes = bytes.substr(std::min(offset, bytes.size()), size);
    std::uint64_t value = 0;
    for (std::size_t i = bytes.size(); i-- > 0;)
        value = value << 8U | static_cast<unsigned char>(bytes[i]);
    return value;
}

[[nodiscard]] inline std::uint32_t read_u8(std::string_view bytes, std::size_t offset) {
    return static_cast<std::uint32_t>(little_endian(bytes, offset, 1));
}

[[nodiscard]] inline std::uint32_t read_u16(std::string_view bytes, std::size_t offset) {
    return static_cast<std::uint32_t>(little_endian(bytes, offset, 2));
}

[[nodiscard]] inline std::uint32_t read_u32(std::string_view bytes, std::size_t offset) {
    return static_cast<std::uint32_t>(little_endian(bytes, offset, 4));
}

/// Whether there are `size` bytes at `offset`.
[[nodiscard]] inline bool has_bytes(std::string_view bytes, std::uint64_t offset,
                                    std::uint64_t size) {
    return offset <= bytes.size() && size <= bytes.size() - offset;
}

} // namespace motes::detail
