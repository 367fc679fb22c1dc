#pragma once

#include "files/import/source_file.hpp"

#include <motes/effect.hpp>

#include <map>
#include <span>

namespace motes::detail {

/// The files of an archive, by their paths in it.
using ArchiveFiles = std::map<std::string, std::string>;

/// Another tool's effect file.
struct Format {
    std::string_view name;
    /// Also true of a damaged file, so that its error comes from the reader that knows it best.
    bool (*recognize)(std::string_view bytes);
    Result<Effect> (*convert)(SourceFile& file);
    /// Tells an effect from other files of its kind, if `recognize` does not.
    bool (*is_effect)(const SourceFile& file) = nullptr;
    /// For an engine's file. Its project's root is the nearest folder above it that holds the first
    /// of these, or else the second, and so on; or else its own folder. One that ends with '/' is
    /// a folder that the file is in.
    std::span<const std::string_view> root_markers{};
    /// Whether the first bytes of a file are those of the engine's archive of a project.
    bool (*is_archive)(std::string_view start) = nullptr;
    Result<ArchiveFiles> (*unpack)(std::string_view bytes) = nullptr;
    std::string_view archive_extension{};
};

/// Null for a file of our own, and for any other.
[[nodiscard]] const Format* format_of(std::string_view bytes);
[[nodiscard]] const Format* archive_format_of(std::string_view start);
[[nodiscard]] bool has_archive_extension(const std::filesystem::path& file);

} // namespace motes::detail
