// Where the controls of `Gizmos` are, and how they look.
#include "ui/gizmos.hpp"

#include "model/field_view.hpp"
#include "play/theme.hpp"
#include "ui/widgets.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <numbers>

namespace motes::editor {
namespace {

constexpr float grip_reach = 9;
constexpr float arm_pixels = 72;

glm::vec3 unit_axis(int axis) {
    return glm::mat3(1)[axis];
}

float distance_to_line(glm::vec2 point, std::span<const glm::vec2> line) {
    float nearest = glm::distance(point, line[0]);
    for (std::size_t i = 1; i < line.size(); ++i) {
        const glm::vec2 way = line[i] - line[i - 1];
        const float share =
            glm::dot(point - line[i - 1], way) / std::max(glm::dot(way, way), 1e-6F);
        nearest = std::min(nearest,
                           glm::distance(point, line[i - 1] + way * std::clamp(share, 0.0F, 1.0F)));
    }
    return nearest;
}

std::string target_name(const EffectText& text, const std::string& path) {
    if (path.ends_with("].transform.position")) return "Emitter";
    if (path.ends_with("].start.position")) return "Shape";
    if (path.ends_with(".beam.from")) return "Beam start";
    return path.ends_with(".beam.to") ? "Beam end" : describe_path(text, path);
}

} // namespace

glm::vec3 Gizmos::world_of(const Handle& handle) const {
    return handle.is_in_world ? handle.at : projection_.origin + handle.at;
}

float Gizmos::pixel_size(glm::vec3 at) const {
    return glm::distance(projection_.point({0, 0}, at), projection_.point({100, 0}, at)) / 100;
}

const Handle* Gizmos::lead_of(const Outlines& outlines) const {
    const Handle* lead = nullptr;
    for (const Handle& handle : outlines.handles) {
        if (handle.path == lead_) return &handle;
        if (handle.path.ends_with("].transform.position")) lead = &handle;
    }
    return lead;
}

Placement Gizmos::placement() const {
    if (!session_.selected) return {};
    const EffectText& text = session_.document.text();
    const bool is_on_shape = lead_ == emitter_path(*session_.selected) + ".start.position";
    const std::optional<Placement> shape =
        is_on_shape ? shape_placement_of(text, *session_.selected) : std::nullopt;
    return shape ? *shape : placement_of(text, *session_.selected);
}

void Gizmos::add(Control control, std::span<const glm::vec3> points,
                 std::vector<Control>& controls) const {
    for (const glm::vec3 point : points) {
        const auto at = projection_.pixel(point);
        if (!at) return;
        control.line.push_back(*at);
    }
    // An arm that points at the eye cannot be dragged.
    if (points.size() == 2 && glm::distance(control.line[0], control.line[1]) < 6) return;
    controls.push_back(std::move(control));
}

void Gizmos::add_arrows(const Handle& handle, std::vector<Control>& controls) const {
    const glm::vec3 at = world_of(handle);
    const float arm = arm_pixels * pixel_size(at);
    const bool flat = is_flat(session_.document.text());
    for (int axis = 0; axis < (flat ? 2 : 3); ++axis) {
        add({Control::Kind::arrow,
             fmt::format("move {}", "xyz"[axis]),
             {},
             axis_color(axis),
             handle,
             axis},
            std::array{at + unit_axis(axis) * (arm / 6), at + unit_axis(axis) * arm}, controls);
    }
    if (!flat && std::abs(projection_.view.pitch) > 8)
        add({Control::Kind::ground,
             "move over the ground",
             {},
             IM_COL32(230, 220, 110, 255),
             handle},
            std::array{at + glm::vec3(0.45F, 0, 0.45F) * arm}, controls);
}

void Gizmos::add_rings(const Placement& placement, std::vector<Control>& controls) const {
    constexpr int pieces = 48;
    const glm::vec3 at = projection_.origin + placement.position;
    const float radius = arm_pixels * pixel_size(at);
    for (int axis = placement.flat ? 2 : 0; axis < 3; ++axis) {
        std::vector<glm::vec3> points(pieces + 1);
        // It ends between the axes, where no other ring crosses it.
        for (int i = 0; i <= pieces; ++i) {
            const float angle =
                std::numbers::pi_v<float> * (0.25F + 2.0F * static_cast<float>(i) / pieces);
            points[i] = at + radius * (placement.outer[(axis + 1) % 3] * std::cos(angle) +
                                       placement.outer[(axis + 2) % 3] * std::sin(angle));
        }
        add({Control::Kind::ring,
             fmt::format("turn {}", "xyz"[axis]),
             {},
             axis_color(axis),
             {},
             axis},
            points, controls);
    }
}

void Gizmos::add_knobs(const Placement& placement, std::vector<Control>& controls) const {
    const glm::vec3 at = projection_.origin + placement.position;
    const float arm = arm_pixels * pixel_size(at);
    add({Control::Kind::all, "scale all", {}, IM_COL32(235, 235, 235, 255)}, std::array{at},
        controls);
    for (int axis = 0; axis < (placement.flat ? 2 : 3); ++axis) {
        add({Control::Kind::knob,
             fmt::format("scale {}", "xyz"[axis]),
             {},
             axis_color(axis),
             {},
             axis},
            std::array{at + placement.turn[axis] * (arm / 6), at + placement.turn[axis] * arm},
            controls);
    }
}

// Of controls that lie on each other, the earlier is taken.
std::vector<Gizmos::Control> Gizmos::controls_of(const Outlines& outlines) const {
    std::vector<Control> controls;
    const auto add_handle = [&](const Handle& handle) {
        add({handle.along ? Control::Kind::length : Control::Kind::place,
             "handle " + handle.path,
             {},
             (handle.path.starts_with("colliders") ? collider_color : shape_color) |
                 IM_COL32_A_MASK,
             handle},
            std::array{world_of(handle)}, controls);
    };
    const Handle* lead = tool == Tool::move ? lead_of(outlines) : nullptr;
    if (lead != nullptr) add_handle(*lead);
    for (const Handle& handle : outlines.handles) {
        if (&handle != lead && (handle.along || tool == Tool::move)) add_handle(handle);
    }
    if (lead != nullptr) add_arrows(*lead, controls);
    const Placement placed = placement();
    if (tool == Tool::turn && placed.rotation) add_rings(placed, controls);
    if (tool == Tool::scale && placed.scale) add_knobs(placed, controls);
    return controls;
}

void Gizmos::draw(const Control& control, bool is_lit) {
    using Kind = Control::Kind;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 color = is_lit ? cli::accent_color : control.color;
    const ImU32 shadow = IM_COL32(0, 0, 0, 130);
    for (const bool is_shadow : {true, false}) {
        for (std::size_t i = 1; i < control.line.size(); ++i)
            draw_line(to_imgui(control.line[i - 1]), to_imgui(control.line[i]),
                      is_shadow ? faded(shadow, 0.6F) : color, is_shadow ? 4 : 2);
    }
    const glm::vec2 tip_at = control.line.back();
    const ImVec2 end = to_imgui(tip_at);
    if (control.kind == Kind::arrow) {
        const glm::vec2 way = glm::normalize(tip_at - control.line[0]);
        const glm::vec2 side(-way.y * 5, way.x * 5);
        list.AddTriangleFilled(to_imgui(tip_at + way * 9.0F), to_imgui(tip_at - way * 4.0F + side),
                               to_imgui(tip_at - way * 4.0F - side), color);
    } else if (control.kind == Kind::place) {
        list.AddCircleFilled(end, 7.5F, shadow);
        list.AddCircle(end, 5.5F, color, 0, 2);
    } else if (control.kind == Kind::ground) {
        list.AddQuadFilled(end - ImVec2(0, 4), end + ImVec2(9, 0), end + ImVec2(0, 4),
                           end - ImVec2(9, 0), faded(color, 0.8F));
    } else if (control.kind != Kind::ring) {
        const float half = control.kind == Kind::length ? 3.5F : 5;
        fill(end - ImVec2(half + 1, half + 1), end + ImVec2(half + 1, half + 1), shadow);
        fill(end - ImVec2(half, half), end + ImVec2(half, half), color);
    }
    mark_point(control.name, end);
}

void Gizmos::show_targets(const Outlines& outlines) {
    const Handle* lead = lead_of(outlines);
    const EffectText& text = session_.document.text();
    const bool moves = tool == Tool::move;
    if (lead == nullptr || !session_.selected) return;
    const std::string shown = moves                                  ? target_name(text, lead->path)
                              : placement().path.ends_with(".shape") ? "Shape"
                                                                     : "Emitter";
    flow(104, 2);
    ImGui::SetNextItemWidth(104);
    if (begin_combo("gizmo target", shown)) {
        ImGui::Dummy({190, 0});
        std::vector<Handle> handles = outlines.handles;
        const auto emitter = std::ranges::find(
            handles, emitter_path(*session_.selected) + ".transform.position", &Handle::path);
        if (emitter != handles.end()) std::rotate(handles.begin(), emitter, emitter + 1);
        for (const Handle& handle : handles) {
            const IdScope id(handle.path);
            const std::string name = target_name(text, handle.path);
            const bool suits =
                moves ? !handle.along
                      : name == "Emitter" ||
                            (name == "Shape" && shape_placement_of(text, *session_.selected));
            if (suits && list_item(name, name == shown)) lead_ = handle.path;
            if (suits) mark("target " + name);
        }
        ImGui::EndCombo();
    }
    tip("What the gizmo works on. A click on a ring in the picture chooses a place too.");
}

bool Gizmos::show(const Outlines& outlines, const Projection& projection) {
    projection_ = projection;
    const std::vector<Control> controls = controls_of(outlines);
    const Control* pointed = nullptr;
    float nearest = grip_reach;
    for (const Control& control : controls) {
        // A point wins over a line that passes by it.
        const float distance = distance_to_line(mouse_point(), control.line) -
                               (control.line.size() == 1 ? 2.0F : 0.0F);
        if (ImGui::IsItemHovered() && distance < nearest - 0.01F)
            std::tie(pointed, nearest) = std::pair(&control, distance);
    }
    if (!ImGui::IsItemActive()) held_.reset();
    if (ImGui::IsItemActivated() && ImGui::IsMouseDown(0) && pointed != nullptr) {
        const Placement placed = placement();
        const glm::vec2 middle =
            projection.pixel(projection.origin + placed.position).value_or(mouse_point());
        held_ = {*pointed, placed, mouse_point(), middle, 0, mouse_point()};
        if (pointed->kind == Control::Kind::place) lead_ = pointed->handle.path;
    }
    if (held_ && ImGui::IsMouseDragging(0, 2)) {
        const Control::Kind kind = held_->control.kind;
        kind == Control::Kind::ring  ? drag_ring(*held_)
        : kind > Control::Kind::ring ? drag_knob(*held_)
                                     : drag_handle(*held_);
    }
    if (held_ || (pointed != nullptr && !ImGui::IsItemActive()))
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (pointed != nullptr && !pointed->handle.path.empty())
        tip(target_name(session_.document.text(), pointed->handle.path));
    std::for_each(controls.rbegin(), controls.rend(), [&](const Control& control) {
        draw(control, held_ ? control.name == held_->control.name : &control == pointed);
    });
    return held_.has_value();
}

} // namespace motes::editor
