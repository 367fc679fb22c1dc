#pragma once

#include <motes/effect_text.hpp>

#include <array>
#include <string>
#include <string_view>

namespace motes::editor {

inline constexpr std::array<std::string_view, 5> ease_names{"linear", "smooth", "step", "in",
                                                            "out"};

/// The controls for the ease or the tangents of a curve's key, whose path is given. True when they
/// change it.
bool edit_key_shape(const std::string& path, JsonValue& curve, std::size_t key);

} // namespace motes::editor
