#include "import/found_texture.hpp"

#include "effect/asset.hpp"
#include "effect/base64.hpp"
#include "effect/suggest.hpp"
#include "effect/utf8.hpp"
#include "image/codecs.hpp"
#include "image/measure.hpp"
#include "import/inflate.hpp"

#include <motes/file.hpp>
#include <motes/image.hpp>

#include <algorithm>

namespace motes::detail {
namespace {

namespace fs = std::filesystem;

bool is_opaque(const Image& image) {
    for (std::size_t i = 3; i < image.pixels.size(); i += 4) {
        if (image.pixels[i] != 255) return false;
    }
    return true;
}

FoundTexture describe(std::string texture, const Image& image) {
    return {std::move(texture), is_opaque(image), image.width, image.height};
}

Result<Image> decode_within(PixelBudget& budget, std::string_view bytes) {
    if (const Status room = budget.spend(measure_image(bytes)); !room) return room.error();
    return decode_image(bytes);
}

Result<FoundTexture> read_image(const std::string& name, const fs::path& folder,
                                PixelBudget& budget) {
    if (printable(name) != name) return Error{"its name is not printable UTF-8"};
    const Result<std::string> file = read_file(folder / path_from_utf8(name));
    if (!file) return file.error();
    const Result<Image> image = decode_within(budget, *file);
    if (!image) return image.error();
    // A file may be called "builtin:glow" or "data:x".
    return describe(is_asset_file(name) ? name : "./" + name, *image);
}

} // namespace

Result<FoundTexture> embed_image(std::string_view bytes, PixelBudget& budget) {
    Result<std::string> file = is_deflated(bytes) ? inflate_bytes(bytes) : std::string(bytes);
    if (!file) return file.error();
    const Result<Image> image = decode_within(budget, *file);
    if (!image) return image.error();
    // A game's own renderer then needs only one decoder.
    if (!file->starts_with(png_signature)) file = encode_png(*image);
    if (!file) return file.error();
    return describe("data:image/png;base64," + encode_base64(*file), *image);
}

Result<FoundTexture> find_image(std::string_view path, const fs::path& folder,
                                PixelBudget& budget) {
    return read_image(std::string(path.substr(path.find_last_of("/\\") + 1)), folder, budget);
}

Result<FoundTexture> search_for_image(std::string_view path, const fs::path& folder,
                                      PixelBudget& budget) {
    if (path.starts_with(data_prefix)) {
        return embed_image(decode_base64(path.substr(path.find(',') + 1)), budget);
    }
    std::string name(path);
    std::ranges::replace(name, '\\', '/');
    if (!path_from_utf8(name).has_extension()) name += ".png";
    const fs::path whole = path_from_utf8(name).lexically_normal();
    std::error_code ignored;
    const bool inside = !whole.has_root_path() && *whole.begin() != "..";
    if (inside && fs::exists(folder / whole, ignored))
        return read_image(to_utf8(whole), folder, budget);
    return find_image(name, folder, budget);
}

Result<FoundTexture> open_image(const std::string& source) {
    const Result<Image> image = load_texture(source);
    if (!image) return image.error();
    if (source.starts_with(builtin_prefix)) return FoundTexture{source};
    if (!is_asset_file(source)) return describe(source, *image);
    std::error_code ignored;
    return describe(to_utf8(fs::absolute(path_from_utf8(source), ignored)), *image);
}

} // namespace motes::detail
