#include <motes/import.hpp>

#include "core/effect/suggest.hpp"
#include "files/import/native.hpp"
#include "files/import/sources.hpp"

#include <motes/asset.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace motes {
namespace {

using detail::SourceFile;
using detail::Sources;

Result<Imported> import_native(const SourceFile& file, const detail::FileTree& tree) {
    Result<CompiledEffect> effect = detail::read_native(file.bytes, file.path, tree);
    if (!effect) return effect.error();
    return Imported{*std::move(effect), "motes"};
}

Status apply_options(const ImportOptions& options, detail::FolderIndex& folders, SourceFile& file) {
    const detail::FileTree& tree = folders.tree();
    if (!(options.scale >= 1e-4 && options.scale <= 1e4)) {
        return Error{
            fmt::format("the scale is {}; it must be from 0.0001 to 10000", options.scale)};
    }
    file.scale = options.scale;
    file.flip_y = options.flip_y;
    file.tree = &tree;
    for (const std::filesystem::path& folder : options.image_folders) {
        if (tree.is_folder(folder)) continue;
        return Error{"there is no such folder of images", detail::to_utf8(folder)};
    }
    file.image_search =
        detail::ImageSearch(folders, file.path.parent_path(), options.image_folders);
    for (const std::string& source : options.textures) {
        const Result<detail::FoundTexture> image = detail::open_image(source, file);
        if (!image) return file.error({}, "cannot use the given texture: " + image.error().text());
        file.stand_ins.push_back(*image);
        if (is_asset_file(source)) file.inputs.insert(detail::path_from_utf8(source));
    }
    return {};
}

Result<Imported> import_foreign(const detail::Format& format, SourceFile& file) {
    Result<Effect> effect = format.convert(file);
    if (!effect) return effect.error();
    effect->folder = file.folder;
    effect->origin.imported.assign(file.inputs.begin(), file.inputs.end());
    Result<CompiledEffect> compiled = compile(*std::move(effect), file.tree->loaders());
    if (!compiled) return file.error({}, "cannot be converted: " + compiled.error().text());
    std::ranges::sort(file.warnings, {}, [](const Error& warning) {
        return std::tie(warning.file, warning.line, warning.column, warning.message);
    });
    // A setting that is read twice is reported once.
    const auto repeats = std::ranges::unique(file.warnings, {}, &Error::text);
    file.warnings.erase(repeats.begin(), repeats.end());
    return Imported{*std::move(compiled), std::string(format.name), std::move(file.warnings)};
}

Result<Imported> import_first_in(const std::filesystem::path& archive, Importer& importer) {
    const auto effects = importer.effects_in_archive(archive);
    if (!effects) return effects.error();
    if (effects->empty()) return Error{"the archive holds no effect", detail::to_utf8(archive)};
    Result<Imported> first = importer.import_effect(effects->front());
    if (!first || effects->size() == 1) return first;
    first->warnings.insert(
        first->warnings.begin(),
        {fmt::format("this is the first of the archive's {} effects; name another by its path in "
                     "the archive, as '{}', or import them all into a folder",
                     effects->size(), detail::printable(detail::to_utf8(effects->at(1)))),
         detail::to_utf8(effects->front())});
    return first;
}

} // namespace

struct Importer::State {
    ImportOptions options;
    Sources sources{options.reader ? detail::FileTree(options.reader, options.files)
                                   : detail::FileTree()};
    detail::FolderIndex folders{sources.tree()};
};

Importer::Importer(ImportOptions options) : state_(new State{std::move(options)}) {}
Importer::Importer(Importer&&) noexcept = default;
Importer& Importer::operator=(Importer&&) noexcept = default;
Importer::~Importer() = default;

Result<Imported> Importer::import_effect(const std::filesystem::path& file) {
    Sources& sources = state_->sources;
    if (sources.is_archive(file)) return import_first_in(file, *this);
    const Result<Sources::Opened> opened = sources.open(file);
    if (!opened) return opened.error();
    SourceFile source = opened->as_source(file);
    if (opened->format == nullptr && !opened->archive.empty())
        return source.error({}, "this file of the archive is no effect");
    if (opened->format == nullptr) return import_native(source, sources.tree());
    const std::filesystem::path& holder = opened->archive.empty() ? file : opened->archive;
    source.folder = holder.parent_path();
    source.inputs.insert(holder);
    if (const Status applied = apply_options(state_->options, state_->folders, source); !applied)
        return applied.error();
    return import_foreign(*opened->format, source);
}

bool Importer::is_foreign_effect(const std::filesystem::path& file) {
    if (is_archive(file)) {
        // Much else in a project is compressed in the same way, such as Blender's files.
        if (detail::has_archive_extension(file)) return true;
        const auto effects = effects_in_archive(file);
        return effects && !effects->empty();
    }
    const Result<Sources::Opened> opened = state_->sources.open(file);
    const detail::Format* format = opened ? opened->format : nullptr;
    return format != nullptr &&
           (format->is_effect == nullptr || format->is_effect(opened->as_source(file)));
}

bool Importer::is_archive(const std::filesystem::path& file) const {
    return state_->sources.is_archive(file);
}

Result<std::vector<std::filesystem::path>>
Importer::effects_in_archive(const std::filesystem::path& archive) {
    const Result<std::vector<std::string>> files = state_->sources.files_in(archive);
    if (!files) return files.error();
    std::vector<std::filesystem::path> effects;
    for (const std::string& inside : *files) {
        std::filesystem::path file = archive / detail::path_from_utf8(inside);
        if (is_foreign_effect(file)) effects.push_back(std::move(file));
    }
    return effects;
}

Result<Imported> import_effect(const std::filesystem::path& file, const ImportOptions& options) {
    return Importer(options).import_effect(file);
}

bool is_foreign_effect(const std::filesystem::path& file) {
    return Importer().is_foreign_effect(file);
}

} // namespace motes
