#pragma once

#include "model/files.hpp"

#include <motes/image.hpp>

#include <array>
#include <functional>
#include <span>

namespace motes::editor {

using Extensions = std::span<const std::string_view>;

inline constexpr auto effect_extensions = std::to_array<std::string_view>(
    {".json", ".plist", ".pex", ".p", ".party", ".pe", ".pfx", ".particle", ".xml"});
inline constexpr auto mesh_extensions =
    std::to_array<std::string_view>({".obj", ".gltf", ".glb", ".fbx"});

inline constexpr auto vector_field_extensions = std::to_array<std::string_view>({".fga"});

/// In either case. With no extensions, any file has one.
[[nodiscard]] bool has_extension(const fs::path& file, Extensions extensions);

struct FolderEntry {
    std::string name;
    bool is_folder = false;
};

/// Its folders, then its files of these kinds, by name. Hidden ones are left out.
Result<std::vector<FolderEntry>> list_folder(const fs::path& folder, Extensions extensions);

/// A dialog in which a file is chosen, or named.
class FileBrowser {
public:
    struct Request {
        std::string title{};
        fs::path folder{};
        Extensions extensions{};
        /// If there is one, the file is to be written: a name with no extension gets this one's,
        /// and one that is taken is asked about.
        std::string new_name{};
        /// An error shows in the dialog, which stays open.
        std::function<Status(const fs::path&)> take{};
    };

    explicit FileBrowser(Request request);

    /// False once it has closed.
    bool show();

private:
    void enter(const fs::path& folder);
    void show_entries();
    void accept();

    Request request_;
    std::vector<FolderEntry> entries_;
    std::string folder_text_;
    std::string name_;
    std::string error_;
    fs::path to_replace_; ///< The file that it has asked about.
    bool all_files_ = false;
    bool wants_focus_ = true;
    bool done_ = false;
};

} // namespace motes::editor
