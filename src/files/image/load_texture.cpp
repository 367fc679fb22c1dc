#include "core/effect/asset.hpp"
#include "core/effect/base64.hpp"
#include "core/effect/suggest.hpp"
#include "core/effect/utf8.hpp"
#include "files/image/measure.hpp"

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

/// The image file that a "data:" URI holds, or that a path leads to.
Result<std::string> bytes_of_texture(std::string_view source) {
    if (!source.starts_with(detail::data_prefix)) return read_file(detail::path_from_utf8(source));
    const std::size_t comma = source.find(',');
    if (comma == std::string_view::npos || !source.substr(0, comma).ends_with(";base64")) {
        return Error{"a data: URI must be base64, as in \"data:image/png;base64,iVBOR...\""};
    }
    return detail::decode_base64(source.substr(comma + 1));
}

/// An error names the file, if there is one.
template <class T>
Result<T> decode_texture(Result<T> (*decode)(std::string_view), std::string_view source,
                         const Result<std::string>& bytes) {
    if (!bytes) return bytes.error();
    Result<T> decoded = decode(*bytes);
    if (decoded || source.starts_with(detail::data_prefix)) return decoded;
    return Error{decoded.error().message, std::string(source)};
}

} // namespace

Result<Image> load_texture(std::string_view source) {
    if (source.starts_with(detail::builtin_prefix)) return load_builtin(source);
    return decode_texture(decode_image, source, bytes_of_texture(source));
}

Result<Image> load_texture_from(const FileReader& reader, std::string_view source) {
    if (!is_asset_file(source)) return load_texture(source);
    return decode_texture(decode_image, source, read_file_from(reader, source));
}

Result<std::size_t> detail::measure_texture(std::string_view source) {
    if (source.starts_with(detail::builtin_prefix)) return std::size_t{0};
    return decode_texture(measure_image, source, bytes_of_texture(source));
}

} // namespace motes
