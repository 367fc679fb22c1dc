#pragma once

#include <motes/effect_fields.hpp>

#include <string>

namespace motes::editor {

/// The controls for a value of any form, from the cursor to the right of the window, with a button
/// that switches its form. What is nested in it gets the same. Returns whether it changed.
bool edit_value(const std::string& path, JsonValue& value, const FieldInfo& field);

/// Those for a constant alone, as wide as the next item.
bool edit_constant(const std::string& path, JsonValue& value, const FieldInfo& field);

} // namespace motes::editor
