#include "import/found_texture.hpp"

#include "effect/utf8.hpp"
#include "image/base64.hpp"
#include "image/codecs.hpp"
#include "import/inflate.hpp"

#include <motes/file.hpp>
#include <motes/image.hpp>

namespace motes::detail {
namespace {

bool is_opaque(const Image& image) {
    for (std::size_t i = 3; i < image.pixels.size(); i += 4) {
        if (image.pixels[i] != 255) return false;
    }
    return true;
}

} // namespace

Result<FoundTexture> embed_image(std::string_view bytes) {
    Result<std::string> file = is_deflated(bytes) ? inflate_bytes(bytes) : std::string(bytes);
    if (!file) return file.error();
    const Result<Image> image = decode_image(*file);
    if (!image) return image.error();
    // A game's own renderer then needs only one decoder.
    if (!file->starts_with(png_signature)) file = encode_png(*image);
    if (!file) return file.error();
    return FoundTexture{"data:image/png;base64," + encode_base64(*file), is_opaque(*image)};
}

Result<FoundTexture> find_image(std::string_view path, const std::filesystem::path& folder) {
    const std::string name(path.substr(path.find_last_of("/\\") + 1));
    const Result<std::string> file = read_file(folder / path_from_utf8(name));
    if (!file) return file.error();
    const Result<Image> image = decode_image(*file);
    if (!image) return image.error();
    // A file may be called "builtin:glow" or "data:x".
    const bool like_a_scheme = name.find(':') != std::string::npos;
    return FoundTexture{like_a_scheme ? "./" + name : name, is_opaque(*image)};
}

} // namespace motes::detail
