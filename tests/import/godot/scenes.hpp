#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

// Scenes for tests. In their text, " | " stands for a line's end.
namespace motes::test {

inline std::string with_lines(std::string text) {
    for (std::size_t at = 0; (at = text.find(" | ", at)) != std::string::npos;)
        text.replace(at, 3, "\n");
    return text + "\n";
}

inline std::string godot_scene(int major, const std::string& body) {
    return with_lines("[gd_scene format=" + std::to_string(major - 1) + "] | " + body);
}

inline std::string sub_resource(const std::string& type, int id, const std::string& lines = {}) {
    return "[sub_resource type=\"" + type + "\" id=" + std::to_string(id) + "] | " + lines + " | ";
}

inline std::string godot_node(const std::string& type, const std::string& name,
                              const std::string& parent, const std::string& lines = {}) {
    return "[node name=\"" + name + "\" type=\"" + type + "\"" +
           (parent.empty() ? "" : " parent=\"" + parent + "\"") + "] | " + lines + " | ";
}

/// A straight line over a life.
inline std::string line_curve(int id, double from, double to) {
    const std::string slope = std::to_string(to - from);
    return sub_resource("Curve", id,
                        "_data = [Vector2(0, " + std::to_string(from) + "), 0.0, " + slope +
                            ", 0, 0, Vector2(1, " + std::to_string(to) + "), " + slope +
                            ", 0.0, 0, 0]");
}

/// The published scenes beside the checkout, if it has them.
inline std::filesystem::path godot_corpus() {
    for (std::filesystem::path above = MOTES_SOURCE_DIR; above != above.parent_path();) {
        above = above.parent_path();
        if (exists(above / "shared/engine-corpus/godot"))
            return above / "shared/engine-corpus/godot";
    }
    return {};
}

inline std::vector<std::filesystem::path> scenes_under(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> scenes;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (entry.path().extension() == ".tscn") scenes.push_back(entry.path());
    }
    std::ranges::sort(scenes);
    return scenes;
}

} // namespace motes::test
