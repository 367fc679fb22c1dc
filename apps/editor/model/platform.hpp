#pragma once

#include <filesystem>

// What the editor needs of the operating system.
namespace motes::editor {

/// Empty if the user has none.
[[nodiscard]] std::filesystem::path home_folder();

/// Where the system would have a program keep what it remembers between runs.
[[nodiscard]] std::filesystem::path user_state_folder();

/// Opens or makes the file, and locks it until `unlock_file` or the end of the process. Gives its
/// descriptor, or -1 if another holds it.
[[nodiscard]] int lock_and_open(const std::filesystem::path& file);

/// Also removes `to_remove`, unless that is empty.
void unlock_file(int descriptor, const std::filesystem::path& to_remove);

} // namespace motes::editor
