#pragma once

#include <zlib.h>

#include <cstdint>
#include <cstdio>
#include <string>

namespace motes::test {

/// One file of a tar archive, whose header may claim another size than it has.
inline std::string tar_entry(const std::string& name, const std::string& content,
                             std::uint64_t claimed_size) {
    std::string header = name.substr(0, 99);
    header.resize(512);
    std::snprintf(&header[124], 12, "%011llo",
                  static_cast<unsigned long long>(claimed_size) % (1ULL << 33U));
    header.replace(148, 9, "        0");
    unsigned sum = 0;
    for (const char byte : header) sum += static_cast<unsigned char>(byte);
    std::snprintf(&header[148], 7, "%06o", sum % (1U << 18U));
    return header + content + std::string((512 - content.size() % 512) % 512, '\0');
}

/// Ends the entries, and compresses them.
inline std::string gzipped_tar(std::string entries) {
    entries.append(1024, '\0');
    z_stream stream{};
    deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
    std::string file(deflateBound(&stream, static_cast<uLong>(entries.size())), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(entries.data());
    stream.avail_in = static_cast<uInt>(entries.size());
    stream.next_out = reinterpret_cast<Bytef*>(file.data());
    stream.avail_out = static_cast<uInt>(file.size());
    deflate(&stream, Z_FINISH);
    file.resize(stream.total_out);
    deflateEnd(&stream);
    return file;
}

} // namespace motes::test
