#pragma once

#include <imgui.h>

namespace motes::cli {

inline constexpr ImU32 accent_color = IM_COL32(255, 176, 84, 255);

/// Sets ImGui's fonts and style. `density` is the display's pixels for each of ImGui's units.
void apply_theme(float density);

[[nodiscard]] ImFont* heading_font();

} // namespace motes::cli
