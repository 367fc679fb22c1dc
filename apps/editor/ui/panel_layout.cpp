#include "ui/panel_layout.hpp"

#include "play/theme.hpp"
#include "ui/widgets.hpp"

#include <algorithm>
#include <cmath>

namespace motes::editor {
namespace {

constexpr float splitter_width = 6;
constexpr float min_viewport = 160;

float size_within(float chosen, float usual, float least, float most) {
    return std::round(std::max(std::min(chosen > 0 ? chosen : usual, most), least));
}

/// `from_mouse` is the size that the panel would have with its edge at the mouse.
void show_splitter(const char* name, Panel edge, float& size, float from_mouse) {
    const bool is_upright = edge.size.x == 0;
    const ImVec2 thick = is_upright ? ImVec2(splitter_width / 2, 0) : ImVec2(0, splitter_width / 2);
    ImGui::SetNextWindowPos(edge.corner - thick);
    ImGui::SetNextWindowSize(edge.size + thick + thick);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar(2);
    ImGui::InvisibleButton("edge", ImGui::GetWindowSize());
    mark(name);
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        ImGui::SetMouseCursor(is_upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
        draw_line(edge.corner, edge.corner + edge.size, cli::accent_color, 2);
    }
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0, 2))
        size = std::max(std::round(from_mouse), 1.0F);
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0)) size = 0;
    ImGui::End();
}

} // namespace

void begin_panel(const char* id, const Panel& panel, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(panel.corner);
    ImGui::SetNextWindowSize(panel.size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin(id, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();
}

PanelLayout::PanelLayout(const PanelSizes& sizes, float top, bool has_curves) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const float right = size_within(sizes.inspector, std::clamp(window.x * 0.31F, 330.0F, 500.0F),
                                    320, window.x - min_viewport - 150);
    const float left = size_within(sizes.tree, std::clamp(window.x * 0.18F, 170.0F, 290.0F), 150,
                                   window.x - right - min_viewport);
    const float low =
        size_within(has_curves ? sizes.curves : sizes.timeline,
                    has_curves ? window.y * 0.45F : std::clamp(window.y * 0.27F, 130.0F, 260.0F),
                    90, window.y - top - min_viewport);
    const float high = std::max(window.y - top - low, 40.0F);
    const float middle = std::max(window.x - left - right, 40.0F);
    tree = {{0, top}, {left, high}};
    viewport = {{left, top}, {middle, high}};
    foot = {{0, top + high}, {left + middle, low}};
    inspector = {{left + middle, top}, {right, std::max(window.y - top, 40.0F)}};
}

void PanelLayout::show_splitters(PanelSizes& sizes, bool has_curves) const {
    const ImVec2 mouse = ImGui::GetMousePos();
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    show_splitter("tree edge", {viewport.corner, {0, viewport.size.y}}, sizes.tree, mouse.x);
    show_splitter("inspector edge", {inspector.corner, {0, inspector.size.y}}, sizes.inspector,
                  window.x - mouse.x);
    show_splitter("foot edge", {foot.corner, {foot.size.x, 0}},
                  has_curves ? sizes.curves : sizes.timeline, window.y - mouse.y);
}

} // namespace motes::editor
