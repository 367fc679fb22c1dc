#include "play/guides.hpp"

#include "play/theme.hpp"

#include <glm/geometric.hpp>
#include <imgui.h>

#include <cmath>

namespace motes::cli {
namespace {

/// The least of 1, 2 and 5 times a power of ten that is not below `least`.
float round_spacing(float least) {
    const float power = std::pow(10.0F, std::floor(std::log10(least)));
    for (const float multiple : {1.0F, 2.0F, 5.0F}) {
        if (multiple * power >= least) return multiple * power;
    }
    return 10 * power;
}

} // namespace

void draw_grid(const View& view, Viewport viewport, Color background, glm::vec2 corner) {
    constexpr int cells = 16; // From the middle to each edge.
    const float spacing = round_spacing(view.height / 12);
    const float reach = view.height * (view.flat ? 1.25F : 0.9F);
    const glm::vec2 middle{view.target.x, view.flat ? view.target.y : view.target.z};
    const glm::vec2 nearest{std::round(middle.x / spacing), std::round(middle.y / spacing)};
    const float shade = background.r + background.g + background.b > 1.4F ? 0 : 1;

    const auto pixel_at = [&](glm::vec2 cell) {
        const glm::vec2 p = cell * spacing;
        return pixel_of(view.flat ? glm::vec3(p, 0) : glm::vec3(p.x, 0, p.y), view, viewport);
    };
    const auto draw_edge = [&](glm::vec2 from, glm::vec2 to, bool on_axis) {
        const float fade = 1 - glm::distance((from + to) * spacing / 2.0F, middle) / reach;
        const auto start = pixel_at(from);
        const auto end = pixel_at(to);
        if (fade <= 0 || !start || !end) return;
        const ImColor color(shade, shade, shade, fade * (on_axis ? 0.2F : 0.08F));
        ImGui::GetBackgroundDrawList()->AddLine({corner.x + start->x, corner.y + start->y},
                                                {corner.x + end->x, corner.y + end->y}, color);
    };
    for (int row = -cells; row <= cells; ++row) {
        for (int column = -cells; column <= cells; ++column) {
            const glm::vec2 cell = nearest + glm::vec2(column, row);
            draw_edge(cell, cell + glm::vec2(1, 0), cell.y == 0);
            draw_edge(cell, cell + glm::vec2(0, 1), cell.x == 0);
        }
    }
}

void draw_handle(const View& view, Viewport viewport, glm::vec3 emitter, bool hot) {
    const auto pixel = pixel_of(emitter, view, viewport);
    if (!pixel) return;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const ImVec2 middle{pixel->x, pixel->y};
    const float radius = hot ? handle_radius + 2 : handle_radius;
    list.AddCircle(middle, radius, IM_COL32(0, 0, 0, 110), 0, 3.5F);
    list.AddCircle(middle, radius, hot ? accent_color : IM_COL32(255, 255, 255, 190), 0, 1.5F);
    if (hot) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
}

} // namespace motes::cli
