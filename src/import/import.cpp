#include <motes/import.hpp>

#include "import/cocos/cocos.hpp"
#include "import/gdx/gdx.hpp"
#include "import/own.hpp"
#include "import/pixi/pixi.hpp"
#include "import/source_file.hpp"
#include "import/starling/starling.hpp"

#include <motes/asset.hpp>
#include <motes/file.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>

namespace motes {
namespace {

using detail::SourceFile;

/// Another tool's effect file.
struct Format {
    std::string_view name;
    /// Also true of a damaged file, so that its error comes from the reader that knows it best.
    bool (*recognize)(std::string_view bytes);
    Result<Effect> (*convert)(SourceFile& file);
    /// Tells an effect from other files of its kind, if `recognize` does not.
    bool (*is_effect)(const SourceFile& file) = nullptr;
};

/// The first that recognises a file reads it. A file that none does is read as our own.
constexpr auto formats = std::to_array<Format>({
    {"libgdx", detail::is_gdx, detail::convert_gdx},
    {"pixi", detail::is_pixi, detail::convert_pixi},
    {"starling", detail::is_starling, detail::convert_starling},
    {"cocos", detail::is_cocos, detail::convert_cocos, detail::is_cocos_effect},
});

const Format* format_of(std::string_view bytes) {
    const auto* found =
        std::ranges::find_if(formats, [&](const Format& each) { return each.recognize(bytes); });
    return found == formats.end() ? nullptr : found;
}

Result<Imported> import_own(const SourceFile& file) {
    Result<CompiledEffect> effect = detail::read_own(file.bytes, file.path);
    if (!effect) return effect.error();
    return Imported{*std::move(effect), "motes"};
}

Status apply_options(const ImportOptions& options, SourceFile& file) {
    if (!(options.scale >= 1e-4 && options.scale <= 1e4)) {
        return Error{
            fmt::format("the scale is {}; it must be from 0.0001 to 10000", options.scale)};
    }
    file.scale = options.scale;
    file.flip_y = options.flip_y;
    for (const std::filesystem::path& folder : options.image_folders) {
        std::error_code ignored;
        if (std::filesystem::is_directory(folder, ignored)) continue;
        return Error{"there is no such folder of images", detail::to_utf8(folder)};
    }
    file.image_search = detail::ImageSearch(file.path.parent_path(), options.image_folders);
    for (const std::string& source : options.textures) {
        const Result<detail::FoundTexture> image = detail::open_image(source);
        if (!image) return file.error({}, "cannot use the given texture: " + image.error().text());
        file.stand_ins.push_back(*image);
        if (is_asset_file(source)) file.images.push_back(detail::path_from_utf8(source));
    }
    return {};
}

Result<Imported> import_foreign(const Format& format, SourceFile& file) {
    Result<Effect> effect = format.convert(file);
    if (!effect) return effect.error();
    effect->folder = file.path.parent_path();
    effect->origin.imported = file.images;
    effect->origin.imported.push_back(file.path);
    Result<CompiledEffect> compiled = compile(*std::move(effect));
    if (!compiled) return file.error({}, "cannot be converted: " + compiled.error().text());
    std::ranges::sort(file.warnings, {}, [](const Error& warning) {
        return std::tie(warning.line, warning.column, warning.message);
    });
    // A setting that is read twice is reported once.
    const auto repeats = std::ranges::unique(file.warnings, {}, &Error::text);
    file.warnings.erase(repeats.begin(), repeats.end());
    return Imported{*std::move(compiled), std::string(format.name), std::move(file.warnings)};
}

} // namespace

Result<Imported> import_effect(const std::filesystem::path& file, const ImportOptions& options) {
    const Result<std::string> bytes = read_file(file);
    if (!bytes) return bytes.error();
    SourceFile source{file, *bytes};
    const Format* format = format_of(*bytes);
    if (format == nullptr) return import_own(source);
    if (const Status applied = apply_options(options, source); !applied) return applied.error();
    return import_foreign(*format, source);
}

bool is_foreign_effect(const std::filesystem::path& file) {
    const Result<std::string> bytes = read_file(file);
    const Format* format = bytes ? format_of(*bytes) : nullptr;
    return format != nullptr && (format->is_effect == nullptr || format->is_effect({file, *bytes}));
}

} // namespace motes
