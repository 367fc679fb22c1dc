#pragma once

#include "model/curve_keys.hpp"

#include <optional>

// Curves to start from, as small pictures. Each function gives the one that is clicked.
namespace motes::editor {

/// They flow from the cursor, in lines as wide as the window.
[[nodiscard]] std::optional<JsonValue> pick_curve_preset();

/// The presets, and the user's own. `present` is offered to be saved among those.
[[nodiscard]] std::optional<JsonValue> pick_gradient(std::vector<JsonValue>& saved,
                                                     const JsonValue& present);

} // namespace motes::editor
