#include "files/import/assets/inflate.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>
#define ZLIB_CONST
#include <zlib.h>

#include <memory>

namespace motes::detail {

bool is_deflated(std::string_view bytes) {
    if (bytes.size() < 2) return false;
    const unsigned first = static_cast<unsigned char>(bytes[0]);
    const unsigned header = first << 8U | static_cast<unsigned char>(bytes[1]);
    return header == 0x1F8B || ((first & 15U) == Z_DEFLATED && header % 31 == 0);
}

Result<std::string> inflate_bytes(std::string_view bytes) {
    constexpr int gzip_or_zlib = MAX_WBITS + 32;
    constexpr uInt chunk = 1U << 16U;

    z_stream stream{};
    if (inflateInit2(&stream, gzip_or_zlib) != Z_OK) return Error{"zlib did not start"};
    const std::unique_ptr<z_stream, int (*)(z_streamp)> end_on_return(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());

    std::string expanded;
    int status = Z_OK;
    while (status == Z_OK) {
        expanded.resize(stream.total_out + chunk);
        stream.next_out = reinterpret_cast<Bytef*>(&expanded[stream.total_out]);
        stream.avail_out = chunk;
        status = inflate(&stream, Z_NO_FLUSH);
        if (stream.total_out > limits::file_bytes) {
            return Error{
                fmt::format("it expands past the limit of {} MiB", limits::file_bytes >> 20U)};
        }
    }
    if (status != Z_STREAM_END) {
        return Error{fmt::format("its compressed data is damaged: {}",
                                 stream.msg != nullptr ? stream.msg : "it is cut short")};
    }
    expanded.resize(stream.total_out);
    return expanded;
}

} // namespace motes::detail
