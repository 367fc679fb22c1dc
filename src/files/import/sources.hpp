#pragma once

#include "files/import/format.hpp"

#include <memory>

namespace motes::detail {

/// Opens the files that are imported, and keeps their projects. An archive counts as a folder.
class Sources {
public:
    struct Opened {
        std::string bytes{};
        const Format* format = nullptr;
        Project* project = nullptr; ///< Valid until the next call.
        std::string path_in_project{};
        std::filesystem::path archive{}; ///< That it is in, if any.

        [[nodiscard]] SourceFile as_source(std::filesystem::path path) const;
    };

    explicit Sources(FileTree tree) : tree_(std::move(tree)) {}

    [[nodiscard]] const FileTree& tree() const { return tree_; }

    Result<Opened> open(const std::filesystem::path& file);

    [[nodiscard]] bool is_archive(const std::filesystem::path& file) const;

    /// The paths within an archive of all its files.
    Result<std::vector<std::string>> files_in(const std::filesystem::path& archive);

private:
    struct Archive {
        Archive(std::filesystem::path file, ArchiveFiles content);

        std::filesystem::path path;
        ArchiveFiles files;
        FileTree tree;
        Project project;
    };

    Status unpack(const std::filesystem::path& archive);
    Result<Opened> open_inside(const std::filesystem::path& archive,
                               const std::filesystem::path& file);
    [[nodiscard]] std::filesystem::path root_of(const std::filesystem::path& folder,
                                                const Format& format) const;
    void find_project(const std::filesystem::path& file, Opened& opened);

    FileTree tree_;
    std::map<std::filesystem::path, Project> projects_;
    std::unique_ptr<Archive> archive_; ///< The last one only, since each may be large.
};

} // namespace motes::detail
