#include "files/mesh/gltf_file.hpp"

#include "core/effect/base64.hpp"
#include "core/effect/little_endian.hpp"
#include "core/effect/suggest.hpp"
#include "core/effect/utf8.hpp"
#include "files/mesh/refusal.hpp"

#include <fmt/format.h>

#include <bit>
#include <charconv>

namespace motes::detail {
namespace {

constexpr std::string_view old_gltf = "it is not glTF 2; export it again as that";

struct ComponentType {
    std::size_t code = 0;
    std::size_t bytes = 0;
    bool is_signed = false;
    double most = 1; ///< What stands for 1 if it is normalized.

    [[nodiscard]] double read(std::string_view data, std::size_t offset) const {
        const auto bits = static_cast<std::uint32_t>(little_endian(data, offset, bytes));
        if (is_signed && bytes == 4) return std::bit_cast<float>(bits);
        return is_signed && bits > most ? bits - 2 * (most + 1) : bits;
    }
};

ComponentType component_type(const GltfValue& code) {
    constexpr auto types = std::to_array<ComponentType>({{5120, 1, true, 127},
                                                         {5121, 1, false, 255},
                                                         {5122, 2, true, 32767},
                                                         {5123, 2, false, 65535},
                                                         {5125, 4, false},
                                                         {5126, 4, true}});
    for (const ComponentType& type : types) {
        if (type.code == code.whole()) return type;
    }
    code.refuse(fmt::format("{} is not a type of component", code.whole()));
}

/// A '%' that starts no escape stands for itself.
std::string percent_decoded(std::string_view uri) {
    std::string text;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        unsigned char byte = 0;
        const char* at = &uri[i];
        const bool escape = *at == '%' && i + 2 < uri.size() &&
                            std::from_chars(at + 1, at + 3, byte, 16).ptr == at + 3;
        text += escape ? static_cast<char>(byte) : *at;
        if (escape) i += 2;
    }
    return text;
}

void check_gltf_version(const GltfValue& root) {
    const GltfValue version = root["asset"]["version"];
    if (!version.text().starts_with('2')) version.refuse(std::string(old_gltf));
    const GltfValue required = root["extensionsRequired"];
    for (std::size_t i = 0; i < required.size(); ++i) {
        if (const std::string& name = required.item(i).string(); name.ends_with("_compression"))
            required.refuse("it is compressed by " + quote(name) +
                            "; export it with no compression");
    }
}

} // namespace

GltfFile::GltfFile(std::string_view bytes, MeshFiles& files) : files_(files), text_(bytes) {
    constexpr std::size_t most_values = std::size_t{1} << 21U;
    if (bytes.starts_with("glTF")) split_chunks(bytes);
    // Some exporters pad the text with zeros.
    text_ = text_.substr(0, text_.find_last_not_of('\0') + 1);
    const std::string_view json = without_byte_order_mark(text_);
    if (!json.substr(std::min(json.find_first_not_of(" \t\r\n"), json.size())).starts_with('{') ||
        json.find('\0') != std::string_view::npos)
        refuse_mesh("it is malformed, or not of the format that its extension names");
    Result<Node> tree = parse_tree(text_, RepeatedKeys::keep, most_values);
    if (!tree) throw MeshRefusal(tree.error());
    tree_ = *std::move(tree);
    check_gltf_version(root());
}

void GltfFile::split_chunks(std::string_view bytes) {
    constexpr std::size_t header_size = 12;
    if (read_u32(bytes, 4) != 2) refuse_mesh(std::string(old_gltf));
    const auto chunk_at = [&](std::size_t at) {
        if (!has_bytes(bytes, at + 8, read_u32(bytes, at))) refuse_mesh("it is cut short");
        return bytes.substr(at + 8, read_u32(bytes, at));
    };
    text_ = chunk_at(header_size);
    // Chunks should be padded to four bytes, and not every exporter counts that in their lengths.
    for (const std::size_t size : {text_.size(), (text_.size() + 3) / 4 * 4}) {
        const std::size_t next = header_size + 8 + size;
        if (has_bytes(bytes, next, 8) && bytes.substr(next + 4, 3) == "BIN")
            binary_chunk_ = chunk_at(next);
    }
}

std::optional<std::string_view> GltfFile::embedded(const GltfValue& uri) {
    const std::string& text = uri.string();
    if (!text.starts_with("data:")) return std::nullopt;
    const auto [entry, is_new] = decoded_.try_emplace(&text);
    if (!is_new) return entry->second;
    const std::size_t comma = text.find(',');
    if (comma == std::string::npos) uri.refuse("this data: URI has no comma");
    const std::string data = percent_decoded(std::string_view(text).substr(comma + 1));
    const bool base64 = std::string_view(text).substr(0, comma).ends_with(";base64");
    return entry->second = base64 ? decode_base64(data) : data;
}

std::string GltfFile::path_of(const GltfValue& uri) const {
    return path_beside(files_.path(), percent_decoded(uri.string()));
}

std::string_view GltfFile::read_buffer(const GltfValue& index) {
    const GltfValue uri = root()["buffers"].item(index)["uri"];
    const auto [entry, is_new] = buffers_.try_emplace(index.whole());
    if (!is_new) return entry->second;
    if (!uri && index.whole() == 0 && binary_chunk_) return entry->second = *binary_chunk_;
    if (const std::optional<std::string_view> held = embedded(uri)) return entry->second = *held;
    const Result<std::string>& file = files_.read(path_of(uri));
    if (file) return entry->second = *file;
    // Some exporters escape nothing, and so mean a name such as "50%25.bin" as it stands.
    const Result<std::string>& unescaped = files_.read(path_beside(files_.path(), uri.string()));
    if (!unescaped) uri.refuse(file.error().text());
    return entry->second = *unescaped;
}

std::string_view GltfFile::read_view(const GltfValue& index) {
    const GltfValue view = root()["bufferViews"].item(index);
    const std::string_view buffer = read_buffer(view["buffer"]);
    const std::size_t offset = view["byteOffset"].whole_or(0);
    const std::size_t length = view["byteLength"].whole();
    if (!has_bytes(buffer, offset, length))
        view.refuse(
            fmt::format("this view reaches past the {} bytes of its buffer", buffer.size()));
    return buffer.substr(offset, length);
}

/// `source` has the view and the offset. With no view, the elements are zeros.
std::vector<double> GltfFile::read_elements(const GltfValue& source, const GltfValue& type,
                                            std::size_t count, std::size_t parts) {
    const ComponentType component = component_type(type);
    const GltfValue view = source["bufferView"];
    const std::string_view data = view ? read_view(view) : std::string_view();
    // Accessors may share their data, or have none, but a small file does not make a huge mesh.
    const std::uint64_t most =
        std::min<std::uint64_t>((1U << 16U) + 16 * files_.bytes_read(), 4 * limits::triangles);
    const std::uint64_t size = component.bytes * parts;
    const std::uint64_t stride = std::max<std::uint64_t>(
        view ? root()["bufferViews"].item(view)["byteStride"].whole_or(0) : 0, size);
    const std::size_t offset = source["byteOffset"].whole_or(0);
    if (view && count > 0 && !has_bytes(data, offset, (count - 1) * stride + size))
        source.refuse("this accessor reaches past the end of its view");
    if (numbers_read_ + std::uint64_t{count} * parts > most)
        source.refuse("the accessors hold far more numbers than the files have bytes");
    numbers_read_ += count * parts;

    std::vector<double> numbers(count * parts);
    for (std::size_t i = 0; view && i < numbers.size(); ++i)
        numbers[i] =
            component.read(data, offset + i / parts * stride + i % parts * component.bytes);
    return numbers;
}

std::vector<double> GltfFile::read_accessor(const GltfValue& index, std::size_t parts) {
    const GltfValue accessor = root()["accessors"].item(index);
    const std::string shape = parts == 1 ? "SCALAR" : fmt::format("VEC{}", parts);
    if (accessor["type"].string() != shape)
        index.refuse("this needs an accessor of the type " + shape);
    const GltfValue type = accessor["componentType"];
    const std::size_t count = accessor["count"].whole();
    std::vector<double> numbers = read_elements(accessor, type, count, parts);

    if (const GltfValue sparse = accessor["sparse"]) {
        const std::size_t changed = sparse["count"].whole();
        const auto places =
            read_elements(sparse["indices"], sparse["indices"]["componentType"], changed, 1);
        const auto values = read_elements(sparse["values"], type, changed, parts);
        for (std::size_t i = 0; i < changed; ++i) {
            const bool inside = places[i] >= 0 && places[i] < static_cast<double>(count);
            if (!inside) sparse.refuse("an index of this sparse accessor is out of range");
            std::copy_n(&values[i * parts], parts,
                        &numbers[static_cast<std::size_t>(places[i]) * parts]);
        }
    }
    if (accessor["normalized"].text() != "true") return numbers;
    const double most = component_type(type).most;
    for (double& number : numbers) number = most > 1 ? std::max(number / most, -1.0) : number;
    return numbers;
}

} // namespace motes::detail
