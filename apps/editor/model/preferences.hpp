#pragma once

#include "model/files.hpp"

namespace motes::editor {

/// Where the editor keeps what it remembers: "motes" in $XDG_STATE_HOME, or in ~/.local/state.
[[nodiscard]] fs::path state_folder();

/// What the editor remembers from one run to the next.
struct Preferences {
    std::vector<fs::path> recent{}; ///< The latest first.
    float scale = 0;                ///< Of the interface; 0 follows the display.

    /// A file that is missing or damaged gives the defaults.
    [[nodiscard]] static Preferences load(const fs::path& folder);
    [[nodiscard]] Status save(const fs::path& folder) const;

    void add_recent(const fs::path& file);
};

} // namespace motes::editor
