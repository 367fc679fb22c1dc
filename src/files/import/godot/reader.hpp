#pragma once

#include "files/import/godot/document.hpp"

#include <memory>
#include <optional>

namespace motes::detail::godot {

/// What `project.godot` says that bears on particles.
struct ProjectSettings {
    int minor = -1; ///< The least version of Godot 3 or 4 that it shows. -1 if it shows none.
    bool nearest_2d = false;
    bool linear_3d = true; ///< Its renderer shades in linear colour.
};

/// The state of one import: its files, its first error, and the work that it has left.
class Reader {
public:
    explicit Reader(SourceFile& file) : file_(file) {}

    [[nodiscard]] SourceFile& file() const { return file_; }
    [[nodiscard]] const ProjectSettings& settings() const;

    /// Where a reference in that document leads, or where its file has moved to. Nothing if the
    /// project has no such file.
    [[nodiscard]] std::optional<std::string> resolve(const Document& from,
                                                     std::string_view reference) const;

    /// It lasts as long as this does.
    Result<const Document*> open(const std::string& path);

    /// Only the first counts. Reading goes on with defaults, and its result is dropped.
    void fail(Error error);
    [[nodiscard]] const std::optional<Error>& error() const { return error_; }

    /// Counts values that are copied or computed, since a small file can use one many times. False
    /// past the limit, and after any error.
    bool spend(std::size_t values);

private:
    SourceFile& file_;
    std::map<std::string, Result<std::shared_ptr<const Document>>> opened_;
    std::optional<Error> error_;
    std::size_t spent_ = 0;
};

/// The path in the project that a reference spells. It may lead out.
[[nodiscard]] std::string spelled_path(const Document& from, std::string_view reference);

} // namespace motes::detail::godot
