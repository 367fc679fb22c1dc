#pragma once

#include "core/snapshot/bytes.hpp"

// What every snapshot starts with: its mark, version, subject, size, checksum and step rate.
namespace motes::detail {

enum class Subject : std::uint8_t { world = 1, instance = 2 };

void open_envelope(ByteWriter& out, Subject subject, double step_rate);

/// Ends the writing, and fills in the size and the checksum.
void seal_envelope(ByteWriter& out, bool checksum);

/// A reader at the start of the contents, or one with a fault.
[[nodiscard]] ByteReader unseal_envelope(std::span<const std::byte> bytes, Subject subject,
                                         double step_rate);

} // namespace motes::detail
