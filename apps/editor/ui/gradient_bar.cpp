#include "ui/gradient_bar.hpp"

#include "model/fields.hpp"
#include "model/values.hpp"
#include "ui/inputs.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

namespace motes::editor {
namespace {

constexpr Color unknown_color{0.5F, 0.5F, 0.5F, 1};

std::pair<double, double> times_of(const JsonValue& curve) {
    return {std::min(0.0, time_of(keys_of(curve).front())),
            std::max(1.0, time_of(keys_of(curve).back()))};
}

} // namespace

void draw_gradient(const JsonValue& curve, ImVec2 min, ImVec2 max) {
    constexpr float sample_width = 3;
    const auto [first, last] = times_of(curve);
    const float middle = std::floor((min.y + max.y) / 2);
    ImGui::RenderColorRectWithAlphaCheckerboard(ImGui::GetWindowDrawList(), min, max,
                                                IM_COL32(0, 0, 0, 150), 6, {});
    for (int i = 0; i < static_cast<int>(std::ceil((max.x - min.x) / sample_width)); ++i) {
        const float x = min.x + sample_width * static_cast<float>(i);
        const float right = std::min(x + sample_width, max.x);
        const double time = std::lerp(first, last, (x - min.x) / (max.x - min.x));
        const ImU32 shade =
            shade_of(color_of(from_numbers(curve_at(curve, time))).value_or(unknown_color));
        fill({x, min.y}, {right, middle}, shade | IM_COL32_A_MASK);
        fill({x, middle}, {right, max.y}, shade);
    }
}

bool edit_gradient(const std::string& path, JsonValue& curve, const FieldInfo& field,
                   std::optional<std::size_t>& key, float width) {
    static bool is_held = false; // One is dragged at a time.
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size(std::max(width, 60.0F), 2 * ImGui::GetFrameHeight());
    ImGui::InvisibleButton("gradient", size, any_mouse_button);
    mark(path + ".curve");
    tip("Drag a key. A double click adds one, and a right click removes it.");
    const ImVec2 min = corner + ImVec2(9, 5);
    const ImVec2 max = corner + size - ImVec2(9, 17);
    const std::pair times = times_of(curve);
    const auto x_of = [&](const JsonValue& one) {
        return std::lerp(
            min.x, max.x,
            static_cast<float>((time_of(one) - times.first) / (times.second - times.first)));
    };
    const float mouse = ImGui::GetMousePos().x;
    const double pointed = round_to_decimal(
        std::lerp(times.first, times.second, ImSaturate((mouse - min.x) / (max.x - min.x))), 0.01);
    std::vector<JsonValue>& keys = keys_of(curve);
    bool changed = false;
    if (ImGui::IsItemActivated()) {
        const auto distance = [&](const JsonValue& one) { return std::abs(x_of(one) - mouse); };
        const auto nearest = std::ranges::min_element(keys, {}, distance);
        is_held = distance(*nearest) < 10;
        if (is_held) key = nearest - keys.begin();
        if (is_held && ImGui::IsMouseClicked(1))
            changed = remove_key(curve, *std::exchange(key, std::nullopt));
        if (!is_held && ImGui::IsMouseDoubleClicked(0)) {
            key = add_key(curve, pointed, field);
            changed = is_held = true;
        }
    } else if (ImGui::IsItemActive() && is_held && key && *key < keys.size() &&
               ImGui::IsMouseDragging(0, 2)) {
        set_key_time(curve, *key, pointed);
        changed = true;
    }
    if (!ImGui::IsItemVisible()) return changed;
    fill(corner, corner + size, inset_color, 4);
    draw_gradient(curve, min, max);
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const ImVec2 dot(x_of(keys[i]), max.y + 8);
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddCircleFilled(dot, 5.5F,
                             shade_of(color_of(keys[i].children[1]).value_or(unknown_color)) |
                                 IM_COL32_A_MASK);
        list.AddCircle(dot, 7, key == i ? IM_COL32_WHITE : IM_COL32(255, 255, 255, 60), 0, 1.5F);
        mark_point(element_path(path + ".curve", i), dot);
    }
    return changed;
}

} // namespace motes::editor
