#include "core/conventions/records.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

namespace motes::detail {
namespace {

template <class T>
void change_each(std::byte* at, std::size_t stride, std::size_t count, auto change) {
    for (const std::byte* end = at + count * stride; at != end; at += stride) {
        T value;
        std::memcpy(&value, at, sizeof value);
        value = change(value);
        std::memcpy(at, &value, sizeof value);
    }
}

float finite(float value) {
    constexpr float most = std::numeric_limits<float>::max();
    return std::min(std::max(value, -most), most);
}

/// For one that is not negative. A half's bits, shifted, are those of a float 2^112 times as small.
std::uint16_t scaled_half(std::uint16_t half, float factor) {
    const float scaled = std::bit_cast<float>(std::uint32_t{half} << 13U) * factor;
    return static_cast<std::uint16_t>(
        std::min((std::bit_cast<std::uint32_t>(scaled) + 0x1000U) >> 13U, 0x7bffU));
}

using Halves = std::array<std::uint16_t, 3>;

/// The mapping turns their signs and their places, and so needs only their bits, as whole numbers.
Halves mapped_halves(Halves halves, const Mapping& out) {
    constexpr std::uint16_t sign = 0x8000;
    const auto number = [&](std::uint16_t half) {
        const float bits = scaled_half(half % sign, out.length(1));
        return half < sign ? bits : -bits;
    };
    const auto half = [](float bits) {
        return static_cast<std::uint16_t>(bits < 0 ? sign - bits : bits);
    };
    const auto [x, y, z] = out.direction({number(halves[0]), number(halves[1]), number(halves[2])});
    return {half(x), half(y), half(z)};
}

} // namespace

void RecordConverter::convert(std::byte* first, std::size_t stride, std::size_t count,
                              const VertexAttribute& attribute) const {
    const Mapping out = out_;
    const float unit = out.length(1);
    const AttributeKind kind = attribute.kind;
    if (kind == AttributeKind::color && kernels_ != nullptr) {
        kernels_->linearize(first, stride, count, attribute.type);
    } else if ((kind == AttributeKind::point || kind == AttributeKind::vector) &&
               !out.is_identity()) {
        if (attribute.type == AttributeType::float16)
            return change_each<Halves>(first, stride, count,
                                       [=](Halves it) { return mapped_halves(it, out); });
        change_each<Vec3>(first, stride, count, [=](Vec3 v) {
            return out.direction({finite(v.x * unit), finite(v.y * unit), finite(v.z * unit)});
        });
    } else if (kind == AttributeKind::length && unit != 1) {
        for (std::size_t part = 0; part < attribute.parts; ++part) {
            attribute.type == AttributeType::float32
                ? change_each<float>(first + 4 * part, stride, count,
                                     [=](float it) { return finite(it * unit); })
                : change_each<std::uint16_t>(first + 2 * part, stride, count,
                                             [=](auto it) { return scaled_half(it, unit); });
        }
    }
}

void RecordConverter::convert(std::span<float> records, std::size_t stride,
                              std::span<const VertexAttribute> attributes,
                              std::size_t extras_offset) const {
    constexpr std::size_t at_a_time = 256; // They stay in the first-level cache for all attributes.
    const std::size_t count = converts() ? records.size() / stride : 0;
    for (std::size_t first = 0; first < count; first += at_a_time) {
        for (const VertexAttribute& attribute : attributes) {
            const std::size_t offset =
                attribute.offset + (attribute.stream == VertexStream::extras ? extras_offset : 0);
            convert(reinterpret_cast<std::byte*>(&records[first * stride]) + offset,
                    stride * sizeof(float), std::min(at_a_time, count - first), attribute);
        }
    }
}

} // namespace motes::detail
