#pragma once

#include <filesystem>
#include <string>

namespace motes::cli {

/// The file that an argument names. Arguments are UTF-8 on Windows too, which not every standard
/// library there takes a `std::string` to be.
[[nodiscard]] inline std::filesystem::path argument_path(const std::string& argument) {
    return std::u8string(argument.begin(), argument.end());
}

} // namespace motes::cli
