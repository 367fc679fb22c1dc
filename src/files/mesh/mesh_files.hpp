#pragma once

#include <motes/file.hpp>

#include <map>
#include <string>

namespace motes::detail {

/// A mesh file and those that it names. All are read through one reader.
class MeshFiles {
public:
    MeshFiles(FileReader reader, std::string_view path) : reader_(std::move(reader)), path_(path) {}

    [[nodiscard]] const std::string& path() const { return path_; }

    /// Reads each file once. Its bytes last as long as this does.
    const Result<std::string>& read(const std::string& path);

    [[nodiscard]] std::size_t bytes_read() const { return bytes_read_; }

private:
    FileReader reader_;
    std::string path_;
    std::map<std::string, Result<std::string>> files_;
    std::size_t bytes_read_ = 0;
};

/// The reader for meshes on disk. A mesh may name any file, and a pipe or a terminal need never
/// end.
Result<std::string> read_ordinary_file(std::string_view path);

/// The path of what the file at `path` calls `name`. A backslash is a separator.
[[nodiscard]] std::string path_beside(std::string_view path, std::string_view name);

} // namespace motes::detail
