#include "files/import/assets/found_texture.hpp"

#include "core/effect/asset.hpp"
#include "core/effect/base64.hpp"
#include "core/effect/suggest.hpp"
#include "core/effect/utf8.hpp"
#include "files/image/codecs.hpp"
#include "files/image/measure.hpp"
#include "files/image/raster.hpp"
#include "files/import/assets/inflate.hpp"
#include "files/import/convert/names.hpp"
#include "files/import/source_file.hpp"
#include "files/import/text.hpp"

#include <motes/file.hpp>
#include <motes/image.hpp>

#include <fmt/format.h>

namespace motes::detail {
namespace {

namespace fs = std::filesystem;

FoundTexture describe(std::string texture, const Image& image) {
    return {std::move(texture), is_opaque(image), image.width, image.height};
}

Result<Image> decode_within(PixelBudget& budget, std::string_view bytes) {
    if (const Status room = budget.spend(measure_image(bytes)); !room) return room.error();
    return decode_image(bytes);
}

Result<FoundTexture> describe_file(const fs::path& place, const Result<std::string>& bytes,
                                   SourceFile& file) {
    const std::string name = file.tree->name_from(file.folder, place);
    if (printable(name) != name) return Error{"its name is not printable UTF-8"};
    if (!bytes) return bytes.error();
    const Result<Image> image = decode_within(file.pixels, *bytes);
    if (!image) return image.error();
    return describe(name, *image);
}

/// What the effects of a project know of its images. Only an embedded one has its `texture`.
struct ProjectTextures {
    std::map<std::string, FoundTexture, std::less<>> known;
};

Result<FoundTexture> study_texture(std::string_view path, SourceFile& file) {
    const Result<std::string> bytes = file.read(path);
    if (!bytes) return bytes.error();
    const Result<Image> image = decode_within(file.pixels, *bytes);
    if (!image) return image.error();
    if (file.project->place_of(path)) return describe({}, *image);
    const Result<std::string> png = bytes->starts_with(png_signature) ? bytes : encode_png(*image);
    if (!png) return png.error();
    return describe(png_uri(*png, stem_of(path)), *image);
}

} // namespace

std::string png_uri(std::string_view png, std::string_view name) {
    return fmt::format("data:image/png{}{};base64,{}",
                       name.empty() ? "" : ";name=", plain_name(name), encode_base64(png));
}

Result<FoundTexture> embed_image(std::string_view bytes, PixelBudget& budget) {
    Result<std::string> file = is_deflated(bytes) ? inflate_bytes(bytes) : std::string(bytes);
    if (!file) return file.error();
    const Result<Image> image = decode_within(budget, *file);
    if (!image) return image.error();
    // A game's own renderer then needs only one decoder.
    if (!file->starts_with(png_signature)) file = encode_png(*image);
    if (!file) return file.error();
    return describe(png_uri(*file), *image);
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
    file.inputs.insert(match->file);
    Result<FoundTexture> found = describe_file(match->file, file.tree->read(match->file), file);
    if (found && !match->expected)
        warn(fmt::format("the texture {} was found as '{}'", quote(path), found->texture));
    return found;
}

Result<FoundTexture> embed_image(const Image& image, std::string_view name, PixelBudget& budget) {
    if (const Status room = budget.spend(std::size_t{image.width} * image.height); !room)
        return room.error();
    const Result<std::string> png = encode_png(image);
    if (!png) return png.error();
    return describe(png_uri(*png, name), image);
}

Result<FoundTexture> cached_texture(std::string_view path, std::string_view variant,
                                    SourceFile& file,
                                    const std::function<Result<FoundTexture>()>& make) {
    auto& known = file.project->cache<ProjectTextures>().known;
    const std::string key = fmt::format("{}:{}", variant, path);
    auto entry = known.find(key);
    if (entry == known.end()) {
        Result<FoundTexture> made = make();
        if (!made) return made;
        entry = known.emplace(key, *std::move(made)).first;
    } else if (!file.paid_textures.contains(key)) {
        const std::size_t pixels = std::size_t{entry->second.width} * entry->second.height;
        if (const Status room = file.pixels.spend(pixels); !room) return room.error();
    }
    file.paid_textures.insert(key);
    file.note_input(path);
    return entry->second;
}

Result<FoundTexture> project_texture(std::string_view path, SourceFile& file) {
    Result<FoundTexture> found =
        cached_texture(path, {}, file, [&] { return study_texture(path, file); });
    if (const auto place = file.project->place_of(path); found && place)
        found->texture = file.tree->name_from(file.folder, *place);
    return found;
}

Result<Image> project_image(std::string_view path, SourceFile& file) {
    const Result<std::string> bytes = file.read(path);
    if (!bytes) return bytes.error();
    return decode_within(file.pixels, *bytes);
}

Result<FoundTexture> given_texture(std::string_view path, SourceFile& file) {
    const std::optional<ImageSearch::Match> match = file.image_search.find_given(path);
    if (!match) return Error{"no '--images' folder has it"};
    file.inputs.insert(match->file);
    return describe_file(match->file, file.tree->read(match->file), file);
}

Result<FoundTexture> open_image(const std::string& source, const SourceFile& file) {
    const Result<Image> image = file.tree->load_image(source);
    if (!image) return image.error();
    if (source.starts_with(builtin_prefix)) return FoundTexture{source};
    if (!is_asset_file(source)) return describe(source, *image);
    return describe(file.tree->name_from(file.folder, path_from_utf8(source)), *image);
}

} // namespace motes::detail
