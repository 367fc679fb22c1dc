#include "effect/suggest.hpp"
#include "effect/utf8.hpp"
#include "image/base64.hpp"

#include <motes/file.hpp>
#include <motes/image.hpp>

namespace motes {
namespace {

Result<Image> load_builtin(std::string_view source) {
    if (std::optional<Image> image = generate_texture(source)) return std::move(*image);
    std::vector<std::string_view> known;
    for (const BuiltinTexture& texture : builtin_textures()) known.push_back(texture.source);
    return Error{detail::unknown_name("texture", source, known)};
}

Result<Image> load_data_uri(std::string_view uri) {
    const std::size_t comma = uri.find(',');
    if (comma == std::string_view::npos || !uri.substr(0, comma).ends_with(";base64")) {
        return Error{"a data: URI must be base64, as in \"data:image/png;base64,iVBOR...\""};
    }
    return decode_image(detail::decode_base64(uri.substr(comma + 1)));
}

Result<Image> decode_file(std::string_view path, const Result<std::string>& bytes) {
    if (!bytes) return bytes.error();
    Result<Image> image = decode_image(*bytes);
    if (!image) return Error{image.error().message, std::string(path)};
    return image;
}

} // namespace

Result<Image> load_texture(std::string_view source) {
    if (source.starts_with("builtin:")) return load_builtin(source);
    if (source.starts_with("data:")) return load_data_uri(source);
    return decode_file(source, read_file(detail::path_from_utf8(source)));
}

Result<Image> load_texture_from(const FileReader& reader, std::string_view source) {
    if (source.starts_with("builtin:") || source.starts_with("data:")) return load_texture(source);
    return decode_file(source, read_file_from(reader, source));
}

} // namespace motes
