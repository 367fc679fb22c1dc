#pragma once

#include "ui/value_editor.hpp"

namespace motes::editor {

/// A slider or a swatch for each of the effect's parameters, and ways to add and rename them.
void show_parameters(Session& session, ValueEditor& values);

/// A button that asks for the name and the kind of a new entry of a map.
void offer_new_name(Session& session, const std::string& map, const FieldInfo& field);

/// Within a popup: an input for another name of an entry of a map.
void offer_renaming(Session& session, const std::string& map, const std::string& name);

} // namespace motes::editor
