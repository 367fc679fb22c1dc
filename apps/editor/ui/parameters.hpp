#pragma once

#include "ui/workspace.hpp"

namespace motes::editor {

/// A slider or a swatch for each of the effect's parameters, and a way to add one.
void show_parameters(Workspace& workspace);

/// A button that asks for the name and the kind of a new entry of a map.
void offer_new_name(Workspace& workspace, const std::string& map, const char* caption);

} // namespace motes::editor
