#include <motes/draw_list.hpp>

#include <algorithm>
#include <array>
#include <cstring>

namespace motes {
namespace {

constexpr VertexAttribute floats(std::string_view name, AttributeKind kind, std::uint8_t parts,
                                 std::size_t offset) {
    return {name,
            kind,
            AttributeType::float32,
            parts,
            VertexStream::records,
            static_cast<std::uint32_t>(offset)};
}

constexpr VertexAttribute halves(std::string_view name, AttributeKind kind, std::uint8_t parts,
                                 std::size_t offset) {
    VertexAttribute attribute = floats(name, kind, parts, offset);
    attribute.type = AttributeType::float16;
    return attribute;
}

template <AttributeKind size>
constexpr std::array billboard_table{
    floats("position", AttributeKind::point, 3, offsetof(Billboard, position)),
    floats("width", size, 1, offsetof(Billboard, width)),
    floats("height", size, 1, offsetof(Billboard, height)),
    floats("rotation", AttributeKind::angle, 1, offsetof(Billboard, rotation)),
    halves("color", AttributeKind::color, 4, offsetof(Billboard, color))};

constexpr VertexAttribute sprite_table[] = {
    floats("position", AttributeKind::point, 3, offsetof(Sprite, position)),
    floats("right", AttributeKind::vector, 3, offsetof(Sprite, right)),
    floats("up", AttributeKind::vector, 3, offsetof(Sprite, up)),
    floats("front", AttributeKind::vector, 3, offsetof(Sprite, front)),
    halves("color", AttributeKind::color, 4, offsetof(Sprite, color)),
    floats("frame", AttributeKind::number, 4, offsetof(Sprite, frame)),
    floats("next_frame", AttributeKind::number, 4, offsetof(Sprite, next_frame)),
    floats("frame_mix", AttributeKind::number, 1, offsetof(Sprite, frame_mix)),
    floats("erosion", AttributeKind::number, 1, offsetof(Sprite, erosion))};

constexpr VertexAttribute ribbon_table[] = {
    floats("position", AttributeKind::point, 3, offsetof(RibbonVertex, position)),
    floats("u", AttributeKind::number, 1, offsetof(RibbonVertex, u)),
    floats("v", AttributeKind::number, 1, offsetof(RibbonVertex, v)),
    halves("erosion", AttributeKind::number, 1, offsetof(RibbonVertex, erosion)),
    halves("width", AttributeKind::length, 1, offsetof(RibbonVertex, width)),
    halves("color", AttributeKind::color, 4, offsetof(RibbonVertex, color))};

constexpr VertexAttribute ribbon_point_table[] = {
    floats("position", AttributeKind::point, 3, offsetof(RibbonPoint, position)),
    floats("u", AttributeKind::number, 1, offsetof(RibbonPoint, u)),
    halves("across", AttributeKind::vector, 3, offsetof(RibbonPoint, across)),
    halves("scale", AttributeKind::number, 1, offsetof(RibbonPoint, scale)),
    halves("color", AttributeKind::color, 4, offsetof(RibbonPoint, color))};

} // namespace

std::span<const VertexAttribute> record_attributes(Layout layout, SizeUnit size_unit) {
    switch (layout) {
    case Layout::billboard:
        return size_unit == SizeUnit::world ? billboard_table<AttributeKind::length>
                                            : billboard_table<AttributeKind::number>;
    case Layout::sprite:
    case Layout::mesh: return sprite_table;
    case Layout::ribbon: return ribbon_table;
    case Layout::ribbon_points: return ribbon_point_table;
    }
    return {};
}

const VertexAttribute* Batch::find_attribute(std::string_view name) const {
    const std::span table = attributes.empty() ? record_attributes(layout, size_unit) : attributes;
    const auto found = std::ranges::find(table, name, &VertexAttribute::name);
    return found == table.end() ? nullptr : &*found;
}

std::array<float, 4> Batch::read(const VertexAttribute& attribute, std::size_t record) const {
    const bool is_extra = attribute.stream == VertexStream::extras;
    const std::byte* at = static_cast<const std::byte*>(is_extra ? extras : data) +
                          record * (is_extra ? extras_stride : stride) + attribute.offset;
    std::array<float, 4> parts{};
    if (attribute.type == AttributeType::float32) {
        std::memcpy(parts.data(), at, attribute.parts * sizeof(float));
    } else {
        std::array<std::uint16_t, 4> packed{};
        std::memcpy(packed.data(), at, attribute.parts * sizeof(std::uint16_t));
        std::ranges::transform(packed, parts.begin(), unpack_half);
    }
    return parts;
}

} // namespace motes
