#pragma once

#include <motes/file.hpp>
#include <motes/presets.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace motes::test {

inline std::filesystem::path sample(const char* name) {
    return std::filesystem::path(MOTES_SOURCE_DIR) / "tests/compat/samples/effects" / name;
}

/// The text of each sample and each preset.
inline std::vector<std::string> valid_files() {
    std::vector<std::string> texts;
    for (const auto& entry : std::filesystem::directory_iterator(sample(""))) {
        texts.push_back(*read_file(entry.path()));
    }
    for (const Preset& preset : presets()) texts.emplace_back(preset.text);
    return texts;
}

} // namespace motes::test
