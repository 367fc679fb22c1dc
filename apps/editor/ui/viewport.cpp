#include "ui/viewport.hpp"

#include "ui/widgets.hpp"

#include <cmath>

namespace motes::editor {
namespace {

constexpr ImU32 bounds_color = IM_COL32(200, 200, 200, 110);
constexpr ImU32 path_color = IM_COL32(255, 176, 84, 110);

} // namespace

void ViewportPanel::follow_effect() {
    Preview& preview = session_.preview;
    bake::View& view = projection_.view;
    const Effect& effect = session_.document.effect().source();
    if (std::exchange(dimensions_, effect.dimensions) != effect.dimensions) {
        view = bake::View::for_effect(effect);
        if (!view.flat) view.pitch += 6; // So that what lies on the ground shows.
        frame();
    }
    if (preview.follows(session_.document) && std::exchange(session_.has_new_emitters, false)) {
        if (!is_aimed_) frame();
        if (preview.playing) preview.restart();
    }
    if (preview.follows(session_.document) && std::exchange(wants_framing_, false)) {
        view = bake::frame_take(preview.take(), view, projection_.size);
        view.height *= 1.25F; // Room for the gizmos, and for the effect to grow.
        is_aimed_ = false;
    }
    projection_.origin = cli::to_glm(
        preview.motion().position_at(static_cast<double>(preview.frame()) / frame_rate));
    preview.setup.shows_costs = mode_ == Mode::cost;
    preview.setup.on_cpu = mode_ == Mode::overdraw && graphics_.gpu;
}

void ViewportPanel::navigate() {
    const ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 mouse = mouse_point() - projection_.corner;
    const glm::vec2 moved(io.MouseDelta.x, io.MouseDelta.y);
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        cli::zoom_by_wheel(projection_.view, io.MouseWheel, mouse, projection_.size);
        is_aimed_ = true;
    }
    if (!ImGui::IsItemActive() || ImGui::IsItemActivated() || moved == glm::vec2(0)) return;
    if (io.MouseDown[0] && !io.KeyShift && !projection_.view.flat)
        return cli::orbit(projection_.view, moved);
    cli::pan(projection_.view, mouse - moved, mouse, projection_.size);
    is_aimed_ = true;
}

void ViewportPanel::draw_polyline(const Polyline& line, ImU32 color, glm::vec3 offset) const {
    for (std::size_t i = 1; i < line.size(); ++i) {
        const auto from = projection_.pixel(line[i - 1] + offset);
        const auto to = projection_.pixel(line[i] + offset);
        if (from && to) draw_line(to_imgui(*from), to_imgui(*to), color, 1.3F);
    }
}

void ViewportPanel::draw_marks(const Outlines& outlines) {
    Preview& preview = session_.preview;
    const bake::Motion motion = preview.motion();
    if (graphics_.outlines && (motion.loop != Vec3{} || motion.velocity != Vec3{})) {
        Polyline path(97);
        const double seconds = motion.loop != Vec3{}
                                   ? motion.lap_seconds
                                   : static_cast<double>(preview.frames()) / frame_rate;
        for (int i = 0; i < std::ssize(path); ++i)
            path[i] = cli::to_glm(motion.position_at(seconds * i / 96));
        draw_polyline(path, path_color);
    }
    if (const auto box = graphics_.bounds
                             ? preview.replay().world().bounds(preview.replay().instance())
                             : std::nullopt) {
        const glm::vec3 min = cli::to_glm(box->min);
        const glm::vec3 max = cli::to_glm(box->max);
        for (const Polyline& edge : box_edges((min + max) / 2.0F, max - min))
            draw_polyline(edge, bounds_color);
    }
    for (const Polyline& line : outlines.colliders)
        draw_polyline(line, faded(collider_color, session_.selected ? 0.35F : 1),
                      projection_.origin);
    for (const Polyline& line : outlines.shape)
        draw_polyline(line, shape_color, projection_.origin);
}

void ViewportPanel::show() {
    const ImVec2 corner = ImGui::GetWindowPos();
    const ImVec2 size = ImGui::GetWindowSize();
    const Document& document = session_.document;
    Outlines outlines =
        graphics_.outlines ? outlines_of(document.text(), session_.selected) : Outlines{};
    if (graphics_.outlines && session_.selected && outlines.shape.empty())
        outlines.shape =
            birth_box_.edges(document.effect().source(), *session_.selected, document.loaders());

    ImGui::SetCursorPos({8, 6});
    ImGui::BeginGroup();
    show_toolbar(outlines);
    ImGui::EndGroup();
    const float bar = ImGui::GetItemRectMax().y - corner.y + 6;
    ImGui::GetBackgroundDrawList()->AddRectFilled(corner, corner + ImVec2(size.x, bar),
                                                  ImGui::GetColorU32(ImGuiCol_WindowBg));
    projection_.corner = {corner.x, corner.y + bar};
    projection_.size = {std::max(static_cast<int>(size.x), 1),
                        std::max(static_cast<int>(size.y - bar), 1)};
    follow_effect();

    ImGui::SetCursorPos({0, bar});
    ImGui::PushClipRect(corner + ImVec2(0, bar), corner + size, false);
    ImGui::InvisibleButton("picture", {std::max(size.x, 1.0F), std::max(size.y - bar, 1.0F)},
                           any_mouse_button);
    mark("picture");
    draw_marks(outlines);
    if (!graphics_.outlines || !gizmos.show(outlines, projection_)) navigate();
    draw_picture();
    ImGui::PopClipRect();
}

} // namespace motes::editor
