#include "import/found_texture.hpp"

#include "effect/asset.hpp"
#include "effect/base64.hpp"
#include "effect/suggest.hpp"
#include "effect/utf8.hpp"
#include "image/codecs.hpp"
#include "image/measure.hpp"
#include "import/inflate.hpp"
#include "import/source_file.hpp"

#include <motes/file.hpp>
#include <motes/image.hpp>

#include <fmt/format.h>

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

Result<FoundTexture> find_texture(std::string_view path, SourceFile& file, const Warn& warn) {
    if (path.starts_with(data_prefix)) {
        return embed_image(decode_base64(path.substr(path.find(',') + 1)), file.pixels);
    }
    const std::optional<ImageSearch::Match> match = file.image_search.find(path);
    if (!match) {
        return Error{"there is no such file in or near the effect's folder, and no '--images' "
                     "folder has it"};
    }
    file.images.push_back(match->file);
    const std::string name = asset_name(match->file, file.path.parent_path());
    if (printable(name) != name) return Error{"its name is not printable UTF-8"};
    const Result<std::string> bytes = read_file(match->file);
    if (!bytes) return bytes.error();
    const Result<Image> image = decode_within(file.pixels, *bytes);
    if (!image) return image.error();
    if (!match->expected) warn(fmt::format("the texture {} was found as '{}'", quote(path), name));
    return describe(name, *image);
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
