#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace motes::cli {

/// Notices changes to files by polling their names, so that it also sees a save that renames a new
/// file into place, and works on any file system.
class FileWatch {
public:
    /// Starts to watch a file, as it is now.
    void add(const std::filesystem::path& file);

    /// True if a file has changed since it was added, and none has since the last call: an editor
    /// that writes in several steps has had time to finish.
    [[nodiscard]] bool settled_after_change();

private:
    struct Stamp {
        std::filesystem::file_time_type written{};
        std::uintmax_t size = 0;
        std::uintmax_t node = 0;

        bool operator==(const Stamp&) const = default;
    };

    struct Watched {
        std::filesystem::path file;
        Stamp first;
        Stamp latest;
    };

    static Stamp stamp_of(const std::filesystem::path& file);

    std::vector<Watched> files_;
};

} // namespace motes::cli
