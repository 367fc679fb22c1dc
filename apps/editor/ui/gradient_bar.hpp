#pragma once

#include "model/curve_keys.hpp"

#include <imgui.h>

#include <optional>

namespace motes::editor {

/// The upper half shows the colours alone, and the lower half their alpha too.
void draw_gradient(const JsonValue& curve, ImVec2 min, ImVec2 max);

/// A curve of colours, with keys to drag. True when it changes.
bool edit_gradient(const std::string& path, JsonValue& curve, const FieldInfo& field,
                   std::optional<std::size_t>& key, float width);

} // namespace motes::editor
