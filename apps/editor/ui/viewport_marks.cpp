// What `ViewportPanel` draws over the effect: outlines, and handles that set its fields.
#include "model/edits.hpp"
#include "play/navigation.hpp"
#include "play/theme.hpp"
#include "ui/viewport.hpp"
#include "ui/widgets.hpp"

#include <glm/geometric.hpp>

namespace motes::editor {
namespace {

constexpr float grip_reach = 9;
constexpr float arrow_pixels = 56;
constexpr ImU32 shape_color = IM_COL32(110, 200, 255, 200);
constexpr ImU32 collider_color = IM_COL32(130, 230, 140, 170);
constexpr ImU32 bounds_color = IM_COL32(200, 200, 200, 110);
constexpr ImU32 path_color = IM_COL32(255, 176, 84, 110);

} // namespace

std::vector<glm::vec3> ViewportPanel::arrows_of(const Handle& handle) const {
    const bool leads = handle.path == with_arrows_ || (handle.path.ends_with(".start.position") &&
                                                       !with_arrows_.starts_with("colliders"));
    if (handle.along || !leads) return {};
    if (view_.flat || dimensions_ == 2) return {{1, 0, 0}, {0, 1, 0}};
    return {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
}

std::optional<ViewportPanel::Grip> ViewportPanel::grip_at_mouse(const Outlines& outlines) const {
    std::optional<Grip> nearest;
    float reach = grip_reach;
    const auto offer = [&](const Grip& grip, glm::vec3 point) {
        const auto at = pixel(origin_ + point);
        if (!at || glm::distance(*at, mouse()) >= reach) return;
        reach = glm::distance(*at, mouse());
        nearest = grip;
    };
    for (const Handle& handle : outlines.handles) {
        offer({handle, handle.along}, handle.at);
        for (const glm::vec3 axis : arrows_of(handle)) {
            for (const float share : {0.5F, 0.75F, 1.0F}) {
                offer({handle, axis},
                      handle.at + axis * (share * arrow_pixels * units_per_pixel()));
            }
        }
    }
    return nearest;
}

void ViewportPanel::drag(const Grip& grip) {
    const glm::vec3 start = origin_ + grip.handle.at;
    const auto under = [&](glm::vec2 at) {
        return cli::point_at(at - corner_, start, view_, size_);
    };
    glm::vec3 shift = under(mouse()) - under(pressed_at_);
    if (grip.axis) {
        // The part of the axis that points at the eye does not show, and so is not dragged.
        const glm::vec3 back = cli::to_glm(view_.axes().back);
        const glm::vec3 seen = *grip.axis - back * glm::dot(*grip.axis, back);
        shift = *grip.axis * (glm::dot(shift, seen) / std::max(glm::dot(seen, seen), 0.01F));
    }
    if (dimensions_ == 2) shift.z = 0;
    const JsonValue value = value_at(grip.handle, grip.handle.at + shift, 2 * units_per_pixel());
    session_.report(set_field(session_.document, grip.handle.path, value));
}

void ViewportPanel::draw_line(const Polyline& line, ImU32 color, glm::vec3 offset) const {
    for (std::size_t i = 1; i < line.size(); ++i) {
        const auto from = pixel(line[i - 1] + offset);
        const auto to = pixel(line[i] + offset);
        if (from && to)
            ImGui::GetWindowDrawList()->AddLine(to_imgui(*from), to_imgui(*to), color, 1.3F);
    }
}

void ViewportPanel::draw_handles(const Outlines& outlines) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const std::optional<Grip>& hot = held_ ? held_ : hovered_;
    for (const Handle& handle : outlines.handles) {
        const auto at = pixel(origin_ + handle.at);
        if (!at) continue;
        const auto lit = [&](std::optional<glm::vec3> axis, ImU32 color) {
            return hot && hot->handle.path == handle.path && hot->axis == axis ? cli::accent_color
                                                                               : color;
        };
        for (const glm::vec3 axis : arrows_of(handle)) {
            const auto end = pixel(origin_ + handle.at + axis * (arrow_pixels * units_per_pixel()));
            if (!end) continue;
            const ImU32 color = lit(
                axis, ImColor(0.4F + 0.6F * axis.x, 0.45F + 0.45F * axis.y, 0.4F + 0.6F * axis.z));
            list.AddLine(to_imgui(*at), to_imgui(*end), color, 1.6F);
            list.AddCircleFilled(to_imgui(*end), 3.5F, color);
        }
        const ImVec2 middle = to_imgui(*at);
        const ImU32 color =
            lit(handle.along, handle.path.starts_with("colliders") ? collider_color : shape_color) |
            IM_COL32_A_MASK;
        list.AddCircleFilled(middle, handle.along ? 5 : 7, IM_COL32(0, 0, 0, 150));
        handle.along ? list.AddRectFilled(middle - ImVec2(3, 3), middle + ImVec2(3, 3), color)
                     : list.AddCircle(middle, 5.5F, color, 0, 2);
        mark("handle " + handle.path, middle - ImVec2(4, 4), middle + ImVec2(4, 4));
    }
}

void ViewportPanel::draw_marks(const Outlines& outlines) {
    Preview& preview = session_.preview;
    const bake::Motion motion = preview.motion();
    if (graphics_.outlines && (motion.loop != Vec3{} || motion.velocity != Vec3{})) {
        Polyline path(97);
        const double seconds = motion.loop != Vec3{}
                                   ? motion.lap_seconds
                                   : static_cast<double>(preview.setup.frames) / frame_rate;
        for (int i = 0; i < std::ssize(path); ++i)
            path[i] = cli::to_glm(motion.position_at(seconds * i / 96));
        draw_line(path, path_color);
    }
    if (const auto box = graphics_.bounds
                             ? preview.replay().world().bounds(preview.replay().instance())
                             : std::nullopt) {
        const glm::vec3 min = cli::to_glm(box->min);
        const glm::vec3 max = cli::to_glm(box->max);
        for (const Polyline& edge : box_edges((min + max) / 2.0F, max - min))
            draw_line(edge, bounds_color);
    }
    for (const Polyline& line : outlines.colliders) draw_line(line, collider_color, origin_);
    for (const Polyline& line : outlines.shape) draw_line(line, shape_color, origin_);
    draw_handles(outlines);
}

} // namespace motes::editor
