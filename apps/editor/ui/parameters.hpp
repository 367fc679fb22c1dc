#pragma once

#include "ui/session.hpp"

namespace motes::editor {

/// A slider or a swatch for each of the effect's parameters, and a way to add one.
void show_parameters(Session& session);

/// A button that asks for the name and the kind of a new entry of a map.
void offer_new_name(Session& session, const std::string& map, const FieldInfo& field);

} // namespace motes::editor
