#pragma once

#include <motes/file.hpp>

#include <assimp/IOSystem.hpp>

#include <map>
#include <string>

namespace motes::detail {

/// In lower case, with its dot.
[[nodiscard]] std::string lower_extension(std::string_view path);

/// Gives assimp the files that a reader has. Unlike assimp's own way, it says why one cannot be
/// opened, and bounds its size.
class MeshFiles final : public Assimp::IOSystem {
public:
    explicit MeshFiles(FileReader reader) : reader_(std::move(reader)) {}

    /// Reads each file once. The text of an .obj or an .mtl is tidied.
    const Result<std::string>& bytes_of(const std::string& path) const;

    /// Why the first file that assimp could not open is missing.
    [[nodiscard]] const Status& status() const { return status_; }

    /// The file that assimp opened last, and so was probably reading if it failed.
    [[nodiscard]] const std::string& last_opened() const { return last_opened_; }

    /// Fails if assimp has opened material libraries, and none of them defines this material.
    Status check_obj_material(std::string_view name) const;

    bool Exists(const char* path) const override { return static_cast<bool>(bytes_of(path)); }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* path, const char* mode) override;
    void Close(Assimp::IOStream* stream) override;

private:
    FileReader reader_;
    mutable std::map<std::string, Result<std::string>> files_;
    Status status_;
    std::string last_opened_;
};

} // namespace motes::detail
