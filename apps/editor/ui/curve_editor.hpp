#pragma once

#include <motes/effect_fields.hpp>

#include <string>

// Each takes a value that is a curve, and returns whether it changed.
namespace motes::editor {

/// Its `ease` and what it runs `over`, on one line.
bool edit_curve_options(const std::string& path, JsonValue& curve, float width);

/// A graph, or for colours a gradient, with keys to drag; below it, the key that is selected.
bool edit_curve(const std::string& path, JsonValue& curve, const FieldInfo& field);

} // namespace motes::editor
