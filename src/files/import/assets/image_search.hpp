#pragma once

#include "files/import/file_tree.hpp"

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace motes::detail {

/// Finds the entries of folders in any letter case. It lists each folder once.
class FolderIndex {
public:
    explicit FolderIndex(const FileTree& tree) : tree_(tree) {}

    [[nodiscard]] const FileTree& tree() const { return tree_; }

    /// The entry of that very name, or else one in another letter case.
    [[nodiscard]] std::optional<std::filesystem::path> find(const std::filesystem::path& folder,
                                                            const std::string& name);

private:
    const FileTree& tree_;
    /// By folder, the names of its entries, by those in lower case.
    std::map<std::filesystem::path, std::map<std::string, std::filesystem::path>> listings_;
};

/// Finds the image files that another tool's effect names. A game tells its runtime where they are,
/// so the file has only a name, or a path from the game's root or on its author's computer.
class ImageSearch {
public:
    struct Match {
        std::filesystem::path file{};
        /// It has the very name, in the effect's folder or in a given one: no guess was needed.
        bool expected = false;
    };

    ImageSearch() = default;
    ImageSearch(FolderIndex& folders, const std::filesystem::path& effect_folder,
                std::vector<std::filesystem::path> given_folders);

    /// docs/how-to/importing.md gives the order. ".png" is added to a name that has no extension.
    [[nodiscard]] std::optional<Match> find(std::string_view path);

    /// Only in the given folders.
    [[nodiscard]] std::optional<Match> find_given(std::string_view path);

private:
    using Parts = std::span<const std::string>;
    using Found = std::optional<std::filesystem::path>;

    [[nodiscard]] std::optional<std::filesystem::path> plain_path(std::string_view path) const;
    [[nodiscard]] std::optional<Match> expected_in(const std::filesystem::path& folder,
                                                   const std::filesystem::path& whole) const;

    Found follow(std::filesystem::path folder, Parts parts);
    Found search(const std::filesystem::path& folder, Parts parts, int depth);

    FolderIndex* folders_ = nullptr;
    const FileTree* tree_ = nullptr;
    std::filesystem::path effect_folder_;
    std::vector<std::filesystem::path> given_folders_;
};

} // namespace motes::detail
