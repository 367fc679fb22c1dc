
#include "core/effect/little_endian.hpp"
#include "files/import/unity/mesh.hpp"

#include <motes/draw_list.hpp>

#include <array>
#include <bit>
#include <charconv>

namespace motes::detail::unity {
namespace {

std::string bytes_of_hex(const Node& node) {
    std::string bytes(node.text.size() / 2, '\0');
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        unsigned value = 0;
        const char* digits = &node.text[2 * i];
        if (std::from_chars(digits, digits + 2, value, 16).ptr != digits + 2)
            throw Refusal{node.error("the mesh's data must be hexadecimal")};
        bytes[i] = static_cast<char>(value);
    }
    return bytes;
}

/// Where one attribute of the vertices lies.
struct Channel {
    std::size_t stream = 0;
    std::size_t offset = 0;
    std::size_t part_bytes = 4; ///< Of a float, a half or a byte.
    std::size_t parts = 0;
};

class VertexData {
public:
    explicit VertexData(const Node& data)
        : bytes_(bytes_of_hex(data["_typelessdata"])),
          count_(static_cast<std::size_t>(
              std::clamp<std::int64_t>(data["m_VertexCount"].whole(), 0, 1 << 24))) {
        for (const Node& channel : data["m_Channels"].items()) {
            const auto part = [&](const char* name, std::uint64_t mask) {
                return static_cast<std::size_t>(static_cast<std::uint64_t>(channel[name].whole()) &
                                                mask);
            };
            const std::size_t format = part("format", 15);
            channels_.push_back({part("stream", 3), part("offset", 255),
                                 format == 0   ? 4U
                                 : format == 1 ? 2U
                                               : 1U,
                                 part("dimension", 15)});
            const Channel& added = channels_.back();
            if (added.parts != 0)
                strides_[added.stream] =
                    std::max(strides_[added.stream], added.offset + added.parts * added.part_bytes);
        }
        for (std::size_t i = 0; i < strides_.size(); ++i)
            starts_[i + 1] = (starts_[i] + 15) / 16 * 16 + std::uint64_t{strides_[i]} * count_;
    }

    [[nodiscard]] bool is_whole() const {
        return has(0) && count_ != 0 && starts_.back() <= bytes_.size() + 15;
    }
    [[nodiscard]] bool has(std::size_t channel) const {
        return channel < channels_.size() && channels_[channel].parts != 0;
    }
    [[nodiscard]] std::size_t count() const { return count_; }

    /// The tangents came before the colours with Unity 2018, which has more than eight channels.
    [[nodiscard]] std::size_t color_channel() const { return channels_.size() > 8 ? 3 : 2; }

    [[nodiscard]] std::array<float, 4> read(std::size_t channel, std::size_t vertex) const {
        std::array<float, 4> parts{0, 0, 0, 1};
        if (!has(channel)) return parts;
        const Channel& own = channels_[channel];
        const auto first = static_cast<std::size_t>((starts_[own.stream] + 15) / 16 * 16) +
                           vertex * strides_[own.stream] + own.offset;
        for (std::size_t i = 0; i < std::min(own.parts, parts.size()); ++i) {
            const auto bits = static_cast<std::uint32_t>(
                little_endian(bytes_, first + i * own.part_bytes, own.part_bytes));
            parts[i] = own.part_bytes == 4   ? std::bit_cast<float>(bits)
                       : own.part_bytes == 2 ? unpack_half(static_cast<std::uint16_t>(bits))
                                             : static_cast<float>(bits) / 255;
        }
        return parts;
    }

private:
    std::string bytes_;
    std::size_t count_;
    std::vector<Channel> channels_;
    std::array<std::size_t, 4> strides_{};
    std::array<std::uint64_t, 5> starts_{}; ///< Of the streams, before each is aligned to 16 bytes.
};

} // namespace

Result<MeshData> read_mesh_asset(const Node& asset) {
    const VertexData data(asset["m_VertexData"]);
    if (!data.is_whole()) return asset.error("the mesh is compressed or damaged");
    MeshData mesh;
    for (std::size_t i = 0; i < data.count(); ++i) {
        const std::array position = data.read(0, i);
        const std::array normal = data.read(1, i);
        const std::array uv = data.read(data.color_channel() + 1, i);
        mesh.vertices.push_back({{position[0], position[1], position[2]},
                                 {normal[0], normal[1], normal[2]},
                                 uv[0],
                                 1 - uv[1]});
        const auto [r, g, b, a] = data.read(data.color_channel(), i);
        if (data.has(data.color_channel())) mesh.colors.push_back({r, g, b, a});
    }
    const std::string indices = bytes_of_hex(asset["m_IndexBuffer"]);
    const std::size_t size = asset["m_IndexFormat"].flag() ? 4 : 2;
    for (const Node& part : asset["m_SubMeshes"].items()) {
        const auto number = [&](const char* name) {
            return static_cast<std::uint32_t>(part[name].whole());
        };
        const std::uint64_t count = number("indexCount") / 3 * std::uint64_t{3};
        if (part["topology"].flag()) return part.error("the mesh is not made of triangles");
        if (!has_bytes(indices, number("firstByte"), count * size) ||
            mesh.indices.size() + count > indices.size())
            return part.error("the mesh's indices are cut short");
        for (std::size_t i = 0; i < count; ++i)
            mesh.indices.push_back(number("baseVertex") +
                                   static_cast<std::uint32_t>(little_endian(
                                       indices, number("firstByte") + i * size, size)));
    }
    if (const Status usable = check_mesh(mesh); !usable) return asset.error(usable.error().message);
    return mesh;
}

} // namespace motes::detail::unity
