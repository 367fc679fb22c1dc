#pragma once

#include <imgui.h>

#include <span>
#include <string>
#include <vector>

namespace motes::cli {

inline constexpr ImU32 accent_color = IM_COL32(255, 176, 84, 255);

/// Sets ImGui's fonts and style. `density` is the display's pixels for each of ImGui's units.
void apply_theme(float density);

/// More characters for the fonts, from a font file that has them.
struct GlyphSource {
    std::string file{};
    int face = 0;
    std::vector<ImWchar> ranges{}; ///< First and last of each, then 0.
};

/// Replaces ImGui's fonts, between frames. The sources must last until its atlas is built.
void load_fonts(float density, std::span<const GlyphSource> more = {});

[[nodiscard]] ImFont* heading_font();

} // namespace motes::cli
