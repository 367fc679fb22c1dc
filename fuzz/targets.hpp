#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace motes::fuzz {

/// One of the library's readers, under test.
struct Target {
    std::string_view name;
    /// Returns whether the input loaded, in which case it was also played. Throws
    /// `std::logic_error` if the library breaks a promise. Opens no file but its own.
    bool (*run)(std::string_view input);
    /// Inputs that load.
    std::vector<std::string> (*seeds)();
};

[[nodiscard]] std::span<const Target> targets();

bool run_effect(std::string_view input);
bool run_expression(std::string_view input);
bool run_image(std::string_view input);
bool run_import(std::string_view input);
/// The name gives the format.
bool run_mesh(std::string_view input, std::string_view name);
/// The input is a project's files, each after a line "=== PATH". The first is imported.
bool run_project(std::string_view input);
/// Likewise the files of a gzipped tar archive, which is imported.
bool run_tar(std::string_view input);
bool run_snapshot(std::string_view input);
bool run_vector_field(std::string_view input);

[[nodiscard]] std::vector<std::string> snapshot_seeds();

/// Throws unless the promise holds.
void require(bool holds, std::string_view promise);

/// The bytes of a file, by its path from the repository's root.
[[nodiscard]] std::string source_file(const std::filesystem::path& file);

} // namespace motes::fuzz
