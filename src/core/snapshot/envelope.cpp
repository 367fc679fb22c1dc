#include "core/snapshot/envelope.hpp"

#include "core/snapshot/checksum.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace motes::detail {
namespace {

constexpr std::string_view mark = "MOTESNAP";
constexpr std::size_t size_offset = mark.size() + sizeof(snapshot_version);
constexpr std::size_t summed_offset = size_offset + 2 * sizeof(std::uint64_t);

/// Stands where a checksum would. It is not 0, so that a wiped one is damage.
constexpr std::uint64_t no_checksum = 0x4d55534b4345484eU;

/// Of all that follows it.
std::uint64_t stored_checksum(std::span<const std::byte> snapshot, std::uint32_t version) {
    const std::uint64_t sum = checksum_of(snapshot.subspan(summed_offset), version);
    return sum == no_checksum ? 0 : sum;
}

std::string_view name_of(Subject subject) {
    return subject == Subject::world ? "a world" : "one instance";
}

} // namespace

void open_envelope(ByteWriter& out, Subject subject, double step_rate) {
    out.raw(std::as_bytes(std::span(mark)));
    out(snapshot_version, std::uint64_t{0}, no_checksum, subject, step_rate);
}

void seal_envelope(ByteWriter& out, bool checksum) {
    const std::span<std::byte> bytes = out.finish();
    const std::array<std::uint64_t, 2> words{
        bytes.size(), checksum ? stored_checksum(bytes, snapshot_version) : no_checksum};
    std::memcpy(&bytes[size_offset], words.data(), sizeof(words));
}

ByteReader unseal_envelope(std::span<const std::byte> bytes, Subject subject, double step_rate) {
    ByteReader in(bytes);
    if (bytes.size() < mark.size() ||
        !std::ranges::equal(in.raw(mark.size()), std::as_bytes(std::span(mark)))) {
        in.fail({fmt::format("this is not a snapshot: it does not start with {}", mark)});
    }
    std::uint32_t version = snapshot_version;
    in(version);
    if (version == 0 || version > snapshot_version) {
        in.fail({fmt::format("the snapshot has version {}, and this release reads versions 1 to {}",
                             version, snapshot_version)});
    }
    in.set_version(version);
    std::uint64_t size = 0;
    std::uint64_t checksum = 0;
    Subject saved = subject;
    double saved_rate = step_rate;
    in(size, checksum, saved, saved_rate);
    if (in.fault()) return in;
    if (size != bytes.size()) {
        in.fail({fmt::format("the snapshot is damaged: it has {} bytes and should have {}",
                             bytes.size(), size)});
    } else if (checksum != no_checksum && checksum != stored_checksum(bytes, version)) {
        in.fail({"the snapshot is damaged: its checksum does not match"});
    }
    in.require(saved == Subject::world || saved == Subject::instance, "its subject is unknown");
    if (saved != subject) {
        in.fail(
            {fmt::format("the snapshot is of {}, not of {}", name_of(saved), name_of(subject))});
    } else if (saved_rate != step_rate) {
        in.fail({fmt::format("the snapshot was made at {} steps a second, and this world takes {}",
                             saved_rate, step_rate)});
    }
    return in;
}

} // namespace motes::detail
