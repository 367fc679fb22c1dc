#include "core/snapshot/checksum.hpp"

#include "core/program/hashing.hpp"

#define XXH_INLINE_ALL
#define XXH_NO_XXH3
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace motes::detail {
namespace {

std::uint64_t checksum_of_version_1(std::span<const std::byte> bytes) {
    using Words = std::array<std::uint64_t, 8>;
    Words sums{};
    for (std::size_t at = 0; at < bytes.size(); at += sizeof(Words)) {
        Words words{};
        std::memcpy(words.data(), &bytes[at], std::min(sizeof(Words), bytes.size() - at));
        for (std::size_t i = 0; i < sums.size(); ++i)
            sums[i] = (std::rotl(sums[i], 29) ^ words[i]) * 0x9e3779b97f4a7c15U + 1;
    }
    std::uint64_t sum = bytes.size();
    for (const std::uint64_t each : sums) sum = combine(sum, each);
    return sum;
}

} // namespace

std::uint64_t checksum_of(std::span<const std::byte> bytes, std::uint32_t version) {
    return version == 1 ? checksum_of_version_1(bytes) : XXH64(bytes.data(), bytes.size(), 0);
}

} // namespace motes::detail
