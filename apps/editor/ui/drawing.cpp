#include "ui/drawing.hpp"

#include "play/imgui_versions.hpp"
#include "ui/widgets.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

namespace motes::editor {

ImU32 faded(ImU32 color, float alpha) {
    ImColor parts(color);
    parts.Value.w *= alpha;
    return parts;
}

ImU32 axis_color(std::size_t axis) {
    constexpr std::array colors{IM_COL32(244, 100, 96, 255), IM_COL32(130, 220, 100, 255),
                                IM_COL32(100, 156, 255, 255), IM_COL32(220, 220, 220, 255)};
    return colors[axis % colors.size()];
}

ImVec2 text_size(std::string_view text) {
    return text.empty() ? ImVec2() : ImGui::CalcTextSize(text.data(), text.data() + text.size());
}

float distance_to_mouse(ImVec2 point) {
    return std::hypot(point.x - ImGui::GetMousePos().x, point.y - ImGui::GetMousePos().y);
}

std::vector<double> round_marks(double low, double high, float most) {
    constexpr std::size_t max_marks = 200;
    const double least = (high - low) / std::max(most, 1.0F);
    const double power = std::pow(10, std::floor(std::log10(least)));
    const double gap = power * (least <= power       ? 1
                                : least <= 2 * power ? 2
                                : least <= 5 * power ? 5
                                                     : 10);
    std::vector<double> marks;
    for (double at = 0; marks.size() < max_marks;) {
        at = (std::ceil(low / gap - 1e-6) + static_cast<double>(marks.size())) * gap + 0.0;
        if (!(at <= high + gap * 1e-6)) break;
        marks.push_back(at);
    }
    return marks;
}

void fill(ImVec2 min, ImVec2 max, ImU32 color, float rounding) {
    ImGui::GetWindowDrawList()->AddRectFilled(min, max, color, rounding);
}

void draw_outline(ImVec2 min, ImVec2 max, ImU32 color) {
    cli::add_outline(*ImGui::GetWindowDrawList(), min, max, color, 3, 1.5F);
}

void draw_line(ImVec2 from, ImVec2 to, ImU32 color, float thickness) {
    ImGui::GetWindowDrawList()->AddLine(from, to, color, thickness);
}

void draw_text(ImVec2 at, float width, std::string_view text, ImU32 color) {
    if (text.empty() || width <= 0) return;
    need_glyphs(text);
    std::string shown(text);
    const char* end = shown.c_str() + shown.size();
    const char* fits = end;
    const auto measure = [&](float most) {
        ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), most, 0, shown.c_str(), end, &fits);
    };
    measure(width);
    if (fits != end) measure(width - ImGui::GetFontSize());
    if (fits != end) shown.replace(fits - shown.c_str(), std::string::npos, "…");
    ImGui::GetWindowDrawList()->AddText(at, color, shown.c_str());
}

void draw_noted(ImVec2 at, float width, std::string_view text, std::string_view note, float column,
                ImU32 color) {
    draw_text(at, width, text, color != 0 ? color : ImGui::GetColorU32(ImGuiCol_Text));
    const float used = std::max(text_size(text).x + 8, column);
    std::string plain(note);
    std::erase(plain, '`');
    if (width - used > 24)
        draw_text(at + ImVec2(used, 0), width - used, plain,
                  ImGui::GetColorU32(ImGuiCol_TextDisabled, 0.85F));
}

void draw_icon(Icon icon, ImVec2 middle, ImU32 color) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto at = [&](float x, float y) { return middle + ImVec2(x, y); };
    const auto bar = [&](float x) { list.AddRectFilled(at(x - 1.5F, -5), at(x + 1.5F, 5), color); };
    const auto arrow = [&](float base, float point) {
        const float turn = point > base ? 5 : -5; // ImGui smooths clockwise shapes.
        list.AddTriangleFilled(at(base, -turn), at(point, 0), at(base, turn), color);
    };
    const auto stroke = [&](float x, float y) {
        list.AddLine(at(-x - 0.5F, -y - 0.5F), at(x - 0.5F, y - 0.5F), color, 1.5F);
    };
    switch (icon) {
    case Icon::play: arrow(-4, 6); break;
    case Icon::pause: bar(-3), bar(3); break;
    case Icon::back: arrow(0, -6), bar(4); break;
    case Icon::forward: arrow(0, 6), bar(-4); break;
    case Icon::rewind: arrow(6, -3), bar(-5); break;
    case Icon::plus: stroke(5, 0), stroke(0, 5); break;
    case Icon::cross: stroke(4, 4), stroke(4, -4); break;
    case Icon::solo: list.AddText(at(-4, -8), color, "S"); break;
    case Icon::down: list.AddTriangleFilled(at(-4, -2), at(4, -2), at(0, 3), color); break;
    case Icon::right: list.AddTriangleFilled(at(-2, -4), at(3, 0), at(-2, 4), color); break;
    case Icon::expand:
        stroke(4, -4);
        list.AddTriangleFilled(at(0, -6), at(6, -6), at(6, 0), color);
        list.AddTriangleFilled(at(0, 6), at(-6, 6), at(-6, 0), color);
        break;
    case Icon::grid:
        for (const ImVec2 cell : {at(-5, -5), at(1, -5), at(-5, 1), at(1, 1)})
            list.AddRectFilled(cell, cell + ImVec2(4, 4), color);
        break;
    case Icon::dots:
        for (const float y : {-4.0F, 0.0F, 4.0F}) list.AddCircleFilled(at(0, y), 1.3F, color);
        break;
    case Icon::eye:
    case Icon::eye_shut:
        for (const float y : {-8.0F, 8.0F})
            list.AddBezierQuadratic(at(-7, 0), at(0, y), at(7, 0), color, 1.2F);
        icon == Icon::eye ? list.AddCircleFilled(middle, 2.2F, color) : stroke(6, -6);
        break;
    }
}

} // namespace motes::editor
