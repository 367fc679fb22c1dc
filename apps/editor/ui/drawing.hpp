#pragma once

#include <imgui.h>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

// Shapes and text that take no room and no input. Each is drawn in the current window.
namespace motes::editor {

inline ImVec2 operator+(ImVec2 a, ImVec2 b) {
    return {a.x + b.x, a.y + b.y};
}

inline ImVec2 operator-(ImVec2 a, ImVec2 b) {
    return {a.x - b.x, a.y - b.y};
}

/// With its alpha times this.
[[nodiscard]] ImU32 faded(ImU32 color, float alpha);

/// Red, green and blue for x, y and z.
[[nodiscard]] ImU32 axis_color(std::size_t axis);

[[nodiscard]] ImVec2 text_size(std::string_view text);
[[nodiscard]] float distance_to_mouse(ImVec2 point);

/// The multiples of 1, 2 or 5 times a power of ten that lie in a range, about `most` of them.
[[nodiscard]] std::vector<double> round_marks(double low, double high, float most);

void fill(ImVec2 min, ImVec2 max, ImU32 color, float rounding = 0);
void draw_outline(ImVec2 min, ImVec2 max, ImU32 color);
void draw_line(ImVec2 from, ImVec2 to, ImU32 color, float thickness = 1);

/// It ends in "…" if it is wider than `width`.
void draw_text(ImVec2 at, float width, std::string_view text, ImU32 color);

/// A text, and a fainter note after it that starts no sooner than `column`.
void draw_noted(ImVec2 at, float width, std::string_view text, std::string_view note,
                float column = 110, ImU32 color = 0);

enum class Icon : std::uint8_t {
    play,
    pause,
    back,
    forward,
    rewind,
    eye,
    eye_shut,
    solo,
    plus,
    cross,
    dots,
    down,
    right,
    expand,
    grid
};

void draw_icon(Icon icon, ImVec2 middle, ImU32 color);

} // namespace motes::editor
