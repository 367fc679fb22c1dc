#include "core/snapshot/bytes.hpp"

#include "core/geometry/pose.hpp"

#include <fmt/format.h>

#include <cmath>

namespace motes::detail {

std::size_t ByteReader::count(std::size_t min_bytes) {
    std::uint32_t count = 0;
    (*this)(count);
    return require(count <= left() / min_bytes, "a list is longer than the rest") ? count : 0;
}

void ByteReader::fail(Error error) {
    if (!fault_) fault_ = std::move(error);
}

void ByteReader::note_damage(std::string_view what) {
    if (!fault_) fail({fmt::format("the snapshot is damaged before byte {}: {}", at_, what)});
}

void ByteReader::get(const std::byte* from, Transform& pose) {
    std::memcpy(&pose, from, sizeof(pose));
    const auto& [x, y, z, w] = pose.rotation;
    require(is_finite(pose.position) && std::abs(x * x + y * y + z * z + w * w - 1) < 0.01F &&
                std::isfinite(pose.scale) && pose.scale >= 0,
            "a pose is not valid");
}

} // namespace motes::detail
