#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace motes::fuzz {

/// The bytes of a file. Throws if it cannot be read.
[[nodiscard]] std::string bytes_of(const std::filesystem::path& file);

/// The bytes of a file, by its path from the repository's root.
[[nodiscard]] std::string source_file(const std::filesystem::path& file);

/// One of the library's readers, under test.
struct Target {
    std::string_view name;
    /// Returns whether the input loaded, in which case it was also played. Throws
    /// `std::logic_error` if the library breaks a promise. Opens no file but its own.
    bool (*run)(std::string_view input);
    /// Small inputs that load.
    std::vector<std::string> (*seeds)();
    /// The longest input, which has room for a real file.
    std::size_t most_kibibytes;
    /// Of the real files that `input_of` takes, in lower case.
    std::vector<std::string_view> extensions{};
    std::string (*input_of)(const std::filesystem::path& file) = bytes_of;
};

[[nodiscard]] std::span<const Target> targets();

bool run_effect(std::string_view input);
bool run_expression(std::string_view input);
bool run_image(std::string_view input);
bool run_import(std::string_view input);
/// The name gives the format.
bool run_mesh(std::string_view input, std::string_view name);
/// The input is a project's files, each after a line "=== PATH". The first is imported, and an
/// empty one is an image.
bool run_project(std::string_view input);
/// The input is the files of a gzipped tar archive, in the same form. The archive is imported.
bool run_tar(std::string_view input);
bool run_snapshot(std::string_view input);
bool run_vector_field(std::string_view input);

[[nodiscard]] std::vector<std::string> snapshot_seeds();

/// A real effect and the text files that it uses, as an input of `run_project` or of `run_tar`.
/// Empty if it does not load.
[[nodiscard]] std::string project_input_of(const std::filesystem::path& effect);
[[nodiscard]] std::string tar_input_of(const std::filesystem::path& effect);

/// Throws unless the promise holds.
void require(bool holds, std::string_view promise);

} // namespace motes::fuzz
