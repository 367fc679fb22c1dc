#pragma once

#include "files/import/unity/yaml.hpp"

namespace motes::detail::unity {

/// Applies one entry of a prefab instance's `m_Modifications` to the settings of its target.
void apply_override(const Node& modification, Node& settings, NodeBudget& budget);

/// Whether it sets the length of a list, which must come before the list's items are set.
[[nodiscard]] bool resizes_list(const Node& modification);

/// Gives the node's `name` this value.
void set_member(Node& node, const std::string& name, const Node& value);

} // namespace motes::detail::unity
