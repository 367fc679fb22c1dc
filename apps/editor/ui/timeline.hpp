#pragma once

#include "model/preview.hpp"

#include <optional>

namespace motes::editor {

/// The controls of time, and a plot of each emitter in which one scrubs.
class Timeline {
public:
    /// Fills the current window.
    void show(Preview& preview, std::optional<std::size_t> selected);

private:
    void show_settings(Preview& preview);
    void show_plot(Preview& preview, std::optional<std::size_t> selected) const;

    bool plots_cost_ = false;
};

} // namespace motes::editor
