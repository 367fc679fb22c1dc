#pragma once

#include "files/import/file_tree.hpp"

#include <any>
#include <map>
#include <memory>
#include <optional>
#include <string_view>

namespace motes::detail {

/// The path from a project's root, with no "." or "..". Nothing if it is absolute, leads out of the
/// root, or is no text.
[[nodiscard]] std::optional<std::string> contained_path(std::string_view path);

/// An engine's project: a tree of files that no reference can leave, by its path or by a link.
/// Paths are UTF-8, and start at its root. It is kept for all the imports of one `Importer`.
class Project {
public:
    /// `root` is resolved. `shown_root` is the same folder, as the caller would name it.
    Project(const FileTree& tree, std::filesystem::path root, std::filesystem::path shown_root,
            bool is_archive = false);

    Result<std::string> read(std::string_view path,
                             std::size_t max_bytes = limits::file_bytes) const;
    [[nodiscard]] bool has(std::string_view path) const;

    /// All of them, in order, but for hidden ones and those behind a link to a folder.
    const std::vector<std::string>& files();

    /// The file of that name, in any letter case, whose path ends most like this one.
    [[nodiscard]] std::optional<std::string> find_moved(std::string_view path);

    /// For `Error::file`.
    [[nodiscard]] std::string shown(std::string_view path) const;

    /// Where the file is in the tree. Nothing for one in an archive.
    [[nodiscard]] std::optional<std::filesystem::path> place_of(std::string_view path) const;

    /// The project's one `T`, for what its effects share.
    template <class T>
    T& cache() {
        for (std::any& each : caches_) {
            if (const auto* kept = std::any_cast<std::shared_ptr<T>>(&each)) return **kept;
        }
        const auto made = std::make_shared<T>();
        caches_.emplace_back(made);
        return *made;
    }

private:
    Result<std::filesystem::path> locate(std::string_view path) const;

    const FileTree& tree_;
    std::filesystem::path root_;
    std::filesystem::path shown_root_;
    bool is_archive_;
    std::optional<std::vector<std::string>> files_;
    std::multimap<std::string, std::string> by_name_;
    std::vector<std::any> caches_;
};

} // namespace motes::detail
