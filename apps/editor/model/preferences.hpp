#pragma once

#include "model/files.hpp"
#include "model/scenery.hpp"

namespace motes::editor {

/// Where the editor keeps what it remembers: "motes" in the user's folder for such state.
[[nodiscard]] fs::path state_folder();

/// In the interface's units. One that is 0 suits the window.
struct PanelSizes {
    float tree = 0;
    float inspector = 0;
    float timeline = 0;
    float curves = 0;

    bool operator==(const PanelSizes&) const = default;
};

/// What the editor remembers from one run to the next.
struct Preferences {
    std::vector<fs::path> recent{}; ///< The latest first.
    float scale = 0;                ///< Of the interface; 0 follows the display.
    PanelSizes panels{};
    SceneSettings scene{};
    std::vector<JsonValue> swatches{};  ///< Constant colours.
    std::vector<JsonValue> gradients{}; ///< Curves of those.

    bool operator==(const Preferences&) const = default;

    /// A file that is missing or damaged gives the defaults.
    [[nodiscard]] static Preferences load(const fs::path& folder);
    [[nodiscard]] Status save(const fs::path& folder) const;

    /// Takes what has changed from `before` to `after`, and keeps the rest. So two editors that
    /// are open at once lose nothing of each other's.
    void merge(const Preferences& before, const Preferences& after);

    void add_recent(const fs::path& file);
};

/// Whether it is a curve of constant colours, and so fits any effect.
[[nodiscard]] bool is_plain_gradient(const JsonValue& value);

} // namespace motes::editor
