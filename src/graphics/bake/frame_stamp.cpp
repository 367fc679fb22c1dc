#include "graphics/bake/frame_stamp.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <cstdint>

namespace motes::bake {
namespace {

constexpr std::size_t end_chunk_bytes = 12;

std::uint32_t checksum_of(std::string_view bytes) {
    return static_cast<std::uint32_t>(
        crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::string big_endian(std::size_t number) {
    return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U),
            static_cast<char>(number >> 8U), static_cast<char>(number)};
}

/// The chunk that follows these bytes. Its size does not depend on them.
std::string stamp_for(std::string_view before, int number) {
    const std::string text =
        fmt::format("Software{}motes, frame {}, {:08x}", '\0', number, checksum_of(before));
    return big_endian(text.size()) + "tEXt" + text + big_endian(checksum_of("tEXt" + text));
}

} // namespace

std::string stamped(std::string png, int number) {
    const std::size_t end = png.size() - end_chunk_bytes;
    png.insert(end, stamp_for(std::string_view(png).substr(0, end), number));
    return png;
}

bool has_stamp(std::string_view png, int number) {
    const std::size_t size = stamp_for({}, number).size();
    if (png.size() < size + end_chunk_bytes) return false;
    const std::size_t start = png.size() - size - end_chunk_bytes;
    return png.substr(start, size) == stamp_for(png.substr(0, start), number);
}

} // namespace motes::bake
