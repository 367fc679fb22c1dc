#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace motes::detail {

/// The checksum that snapshots of this version have: XXH64, from version 2 on.
[[nodiscard]] std::uint64_t checksum_of(std::span<const std::byte> bytes, std::uint32_t version);

} // namespace motes::detail
