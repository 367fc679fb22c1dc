#pragma once

#include <motes/limits.hpp>
#include <motes/result.hpp>

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace motes {

namespace detail {
class TemporaryFiles;
}

/// The bytes of a file. A file of more than `max_bytes` is refused, without being read whole.
Result<std::string> read_file(const std::filesystem::path& file,
                              std::size_t max_bytes = limits::file_bytes);

/// The game's own way to the bytes of a file, as from an archive. The path is UTF-8 with forward
/// slashes. It is normalised: it has no ".", and ".." only at its start.
using FileReader = std::function<Result<std::string>(std::string_view path)>;

/// The bytes of a file that the game's reader gives, under the normalised path. A file of more than
/// `max_bytes` is refused. An error names the file.
Result<std::string> read_file_from(const FileReader& reader, std::string_view path,
                                   std::size_t max_bytes = limits::file_bytes);

/// Writes to a temporary name beside `file` and renames it, so that a failure leaves an existing
/// file as it was. The file keeps its permissions, a symbolic link to it stays a link, and a
/// read-only one is refused. A device or a pipe is written to directly. Temporary files that a
/// killed writer left in the folder are removed, in a crowded one by a later write.
Status write_file(const std::filesystem::path& file, std::string_view bytes);

/// Files that are written as by `write_file`, but all together or not at all. The destructor
/// removes those that were not committed.
class FileSet {
public:
    /// An empty set, which may replace any file.
    FileSet();
    /// A set that replaces and removes none of these files, such as an effect's `input_files`.
    explicit FileSet(std::vector<std::filesystem::path> inputs);
    FileSet(const FileSet&) = delete;
    FileSet& operator=(const FileSet&) = delete;
    ~FileSet();

    /// Fails if the file is one of the set's inputs, by any name or link. `add` and `remove` ask
    /// this too; call it to know before the work is done.
    Status check(const std::filesystem::path& file) const;

    /// Writes the bytes of a file under a temporary name, until `commit`. Bytes for a device or a
    /// pipe wait in memory.
    Status add(const std::filesystem::path& file, std::string_view bytes);

    /// Has `commit` remove the file, once all the added files have their names.
    Status remove(const std::filesystem::path& file);

    /// The files that were added since the last `commit`.
    [[nodiscard]] std::vector<std::filesystem::path> paths() const;

    /// Gives each added file its name, and empties the set. If one fails, the files that were
    /// already replaced are put back, on a file system that has hard links.
    Status commit();

private:
    struct Entry {
        std::filesystem::path file{};
        std::filesystem::path target{}; ///< Where its links lead. Empty if it is written in place.
        std::filesystem::path temporary{};
        std::filesystem::path backup{};
        std::string bytes{};
        bool existed = false;
    };

    detail::TemporaryFiles& temporaries_in(const std::filesystem::path& folder);
    Status rename_all();
    void clear();

    std::vector<std::filesystem::path> inputs_;
    std::vector<Entry> entries_;
    std::vector<std::filesystem::path> removals_;
    std::vector<std::unique_ptr<detail::TemporaryFiles>> temporaries_;
};

} // namespace motes
