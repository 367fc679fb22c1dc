#include "files/import/sources.hpp"

#include "core/effect/utf8.hpp"

namespace motes::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_archive = std::size_t{1} << 30U;

/// Without the files whose paths lead out of it.
ArchiveFiles contained_files(ArchiveFiles files) {
    ArchiveFiles kept;
    for (auto& [path, bytes] : files) {
        if (const auto inside = contained_path(path)) kept.emplace(*inside, std::move(bytes));
    }
    return kept;
}

FileTree tree_of(const ArchiveFiles& files) {
    std::vector<std::string> paths;
    paths.reserve(files.size());
    for (const auto& entry : files) paths.push_back(entry.first);
    const auto reader = [&files](std::string_view path) -> Result<std::string> {
        const auto found = files.find(std::string(path));
        if (found == files.end()) return Error{"the archive has no such file"};
        return found->second;
    };
    return {reader, paths};
}

} // namespace

SourceFile Sources::Opened::as_source(fs::path path) const {
    return {.path = std::move(path),
            .bytes = bytes,
            .project = project,
            .path_in_project = path_in_project};
}

Sources::Archive::Archive(fs::path file, ArchiveFiles content)
    : path(std::move(file)), files(contained_files(std::move(content))), tree(tree_of(files)),
      project(tree, {}, path, true) {}

bool Sources::is_archive(const fs::path& file) const {
    return (archive_ && archive_->path == file) ||
           archive_format_of(tree_.read_start(file)) != nullptr;
}

Status Sources::unpack(const fs::path& archive) {
    if (archive_ && archive_->path == archive) return {};
    archive_.reset();
    const Result<std::string> bytes = tree_.read(archive, largest_archive);
    if (!bytes) return bytes.error();
    const Format* format = archive_format_of(*bytes);
    if (format == nullptr) return Error{"it is no archive of effects", to_utf8(archive)};
    Result<ArchiveFiles> files = format->unpack(*bytes);
    if (!files) return Error{files.error().message, to_utf8(archive)};
    archive_ = std::make_unique<Archive>(archive, *std::move(files));
    return {};
}

Result<std::vector<std::string>> Sources::files_in(const fs::path& archive) {
    if (const Status unpacked = unpack(archive); !unpacked) return unpacked.error();
    return archive_->project.files();
}

Result<Sources::Opened> Sources::open_inside(const fs::path& archive, const fs::path& file) {
    if (const Status unpacked = unpack(archive); !unpacked) return unpacked.error();
    const std::string inside = to_utf8(file.lexically_relative(archive));
    Result<std::string> bytes = archive_->project.read(inside);
    if (!bytes) return Error{bytes.error().message, to_utf8(file)};
    const Format* format = format_of(*bytes);
    return Opened{*std::move(bytes), format, &archive_->project, inside, archive};
}

fs::path Sources::root_of(const fs::path& folder, const Format& format) const {
    for (std::string_view marker : format.root_markers) {
        const bool is_above = marker.ends_with('/');
        const fs::path name = path_from_utf8(marker.substr(0, marker.find('/')));
        for (fs::path above = folder;; above = above.parent_path()) {
            if (is_above && above.filename() == name) return above.parent_path();
            if (!is_above && (tree_.is_file(above / name) || tree_.is_folder(above / name)))
                return above;
            if (above == above.parent_path()) break;
        }
    }
    return folder;
}

void Sources::find_project(const fs::path& file, Opened& opened) {
    const fs::path folder = tree_.resolved(file.parent_path());
    const fs::path root = root_of(folder, *opened.format);
    const fs::path shown =
        (file.parent_path() / root.lexically_relative(folder)).lexically_normal();
    const bool leads_there = tree_.resolved(shown) == root;
    opened.project =
        &projects_.try_emplace(root, tree_, root,
                               !leads_there   ? root
                               : shown == "." ? ""
                                              : shown)
             .first->second;
    opened.path_in_project = to_utf8((folder / file.filename()).lexically_relative(root));
}

Result<Sources::Opened> Sources::open(const fs::path& file) {
    if (!tree_.is_file(file)) {
        for (fs::path above = file.parent_path(); above != above.parent_path();
             above = above.parent_path()) {
            if (is_archive(above)) return open_inside(above, file);
        }
    }
    Result<std::string> bytes = tree_.read(file);
    if (!bytes) return bytes.error();
    Opened opened{*std::move(bytes)};
    opened.format = format_of(opened.bytes);
    if (opened.format != nullptr && !opened.format->root_markers.empty())
        find_project(file, opened);
    return opened;
}

} // namespace motes::detail
