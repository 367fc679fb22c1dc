// What a drag of a control of `Gizmos` does. With Ctrl, each goes in round steps.
#include "model/values.hpp"
#include "ui/gizmos.hpp"
#include "ui/widgets.hpp"

#include <fmt/ranges.h>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace motes::editor {
namespace {

double snapped(double number, double step) {
    return ImGui::GetIO().KeyCtrl ? std::round(number / step) * step : number;
}

void set_and_show(Session& session, const std::string& path, const JsonValue& value) {
    session.set(path, value);
    show_drag_value(fmt::format("{:g}", fmt::join(numbers_of(value), ", ")));
}

} // namespace

void Gizmos::drag_handle(const Held& held) {
    const Control& control = held.control;
    const glm::vec3 start = world_of(control.handle);
    const glm::vec3 back = cli::to_glm(projection_.view.axes().back);
    glm::vec3 shift = projection_.point(mouse_point(), start) - projection_.point(held.from, start);
    if (control.kind == Control::Kind::ground) {
        shift -= back * (shift.y / back.y);
    } else if (control.kind != Control::Kind::place) {
        // The part of the axis that points at the eye does not show, and so is not dragged.
        const glm::vec3 axis = control.handle.along ? glm::normalize(*control.handle.along)
                                                    : glm::mat3(1)[control.axis];
        const glm::vec3 seen = axis - back * glm::dot(axis, back);
        shift = axis * (glm::dot(shift, seen) / std::max(glm::dot(seen, seen), 0.01F));
    }
    if (is_flat(session_.document.text())) shift.z = 0;
    const double step = 2 * pixel_size(start);
    set_and_show(session_, control.handle.path,
                 value_at(control.handle, control.handle.at + shift,
                          ImGui::GetIO().KeyCtrl ? 20 * step : step));
}

// A ring that is seen from its side turns by the way along it, and any other by the angle round it.
void Gizmos::drag_ring(Held& held) {
    const glm::vec3 axis = held.placement.outer[held.control.axis];
    const auto [right, up, back] = projection_.view.axes();
    const float facing = glm::dot(axis, cli::to_glm(back));
    const glm::vec2 before = std::exchange(held.last, mouse_point()) - held.middle;
    const glm::vec2 now = mouse_point() - held.middle;
    if (std::abs(facing) > 0.45F) {
        held.angle += std::atan2(before.y * now.x - before.x * now.y, glm::dot(before, now)) *
                      (facing > 0 ? 1.0F : -1.0F);
    } else {
        const glm::vec3 near_way = glm::normalize(glm::cross(axis, cli::to_glm(back)));
        const glm::vec2 way(glm::dot(near_way, cli::to_glm(right)),
                            -glm::dot(near_way, cli::to_glm(up)));
        held.angle += glm::dot(now - before, way) / 72;
    }
    const double degrees = snapped(std::round(glm::degrees(held.angle)), 15);
    set_and_show(session_, held.placement.path + ".rotation",
                 turned(held.placement, held.control.axis, degrees));
}

void Gizmos::drag_knob(const Held& held) {
    const bool is_even = held.control.kind == Control::Kind::all;
    const glm::vec2 arm = is_even ? glm::vec2(50, -50) : held.control.line.back() - held.middle;
    const double share = glm::dot(mouse_point() - held.from, arm) / glm::dot(arm, arm);
    const double factor = std::max(snapped(1 + share, 0.25), 0.02);
    set_and_show(
        session_, held.placement.path + ".scale",
        scaled(held.placement, is_even ? std::nullopt : std::optional(held.control.axis), factor));
}

} // namespace motes::editor
