#pragma once

#include <motes/compiled_effect.hpp>
#include <motes/file.hpp>

#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace motes::detail {

/// The files that an import can see: those on disk, or those of a reader.
class FileTree {
public:
    FileTree() = default;
    /// `files` are the paths that the reader has. Others can be read, but are not found by a
    /// search.
    FileTree(FileReader reader, std::span<const std::string> files);

    [[nodiscard]] bool is_disk() const { return !reader_; }

    Result<std::string> read(const std::filesystem::path& file,
                             std::size_t max_bytes = limits::file_bytes) const;
    /// The first bytes of a file of any size. Empty if it cannot be read.
    [[nodiscard]] std::string read_start(const std::filesystem::path& file) const;

    /// False for a pipe or a device, which need never end.
    [[nodiscard]] bool is_file(const std::filesystem::path& path) const;
    [[nodiscard]] bool is_folder(const std::filesystem::path& path) const;
    [[nodiscard]] bool is_link(const std::filesystem::path& path) const;

    /// The folder's files and folders, in order of name.
    [[nodiscard]] std::vector<std::filesystem::path>
    list(const std::filesystem::path& folder) const;

    /// The path with no link, "." or ".." in it, and no separator at its end.
    [[nodiscard]] std::filesystem::path resolved(const std::filesystem::path& path) const;

    /// As `asset_name`.
    [[nodiscard]] std::string name_from(const std::filesystem::path& folder,
                                        const std::filesystem::path& file) const;

    /// As `load_texture`.
    Result<Image> load_image(std::string_view source) const;

    /// For compiling an effect of these files. They must not outlive the tree.
    [[nodiscard]] Loaders loaders() const;

private:
    FileReader reader_;
    std::set<std::string, std::less<>> files_;
};

} // namespace motes::detail
