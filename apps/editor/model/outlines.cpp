#include "model/outlines.hpp"

#include "model/values.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace motes::editor {
namespace {

constexpr glm::vec3 x_axis{1, 0, 0};
constexpr glm::vec3 y_axis{0, 1, 0};
constexpr glm::vec3 z_axis{0, 0, 1};

/// A section of the effect, read with its defaults.
struct Placed {
    const JsonValue& root;
    std::string path;
    const FieldInfo& info;
    bool flat;

    [[nodiscard]] const JsonValue* value(std::string_view name) const {
        if (const JsonValue* given = root.find(member_path(path, name))) return given;
        const FieldInfo* field = info.find(name);
        return field != nullptr && field->initial ? &*field->initial : nullptr;
    }

    [[nodiscard]] glm::vec3 vector(std::string_view name) const {
        std::vector<double> parts;
        if (const JsonValue* found = value(name)) parts = numbers_of(*found);
        parts.resize(3);
        return {parts[0], parts[1], flat ? 0 : parts[2]};
    }

    [[nodiscard]] float number(std::string_view name) const { return vector(name).x; }

    /// The axis that a disc has beside x.
    [[nodiscard]] glm::vec3 across() const { return flat ? y_axis : z_axis; }

    /// False if a place or a length is only known as the effect plays.
    [[nodiscard]] bool is_known() const {
        return std::ranges::none_of(info.fields, [&](const FieldInfo& field) {
            const JsonValue* found = value(field.name);
            const bool is_measure =
                field.unit == "units" || field.name == "arc" || field.name == "arc_start";
            return is_measure && found != nullptr && numbers_of(*found).empty();
        });
    }
};

Polyline arc(glm::vec3 center, glm::vec3 u, glm::vec3 v, float from = 0, float to = 360) {
    constexpr int segments = 48;
    Polyline line(segments + 1);
    for (int i = 0; i <= segments; ++i) {
        const float angle = glm::radians(std::lerp(from, to, static_cast<float>(i) / segments));
        line[i] = center + u * std::cos(angle) + v * std::sin(angle);
    }
    return line;
}

std::vector<Polyline> ball(glm::vec3 center, float radius, bool flat) {
    if (flat) return {arc(center, x_axis * radius, y_axis * radius)};
    return {arc(center, x_axis * radius, y_axis * radius),
            arc(center, x_axis * radius, z_axis * radius),
            arc(center, y_axis * radius, z_axis * radius)};
}

/// Two unit vectors at right angles to a direction. In 2D the first lies in the plane.
std::pair<glm::vec3, glm::vec3> sides_of(glm::vec3 direction) {
    const glm::vec3 unit = glm::length(direction) > 0 ? glm::normalize(direction) : y_axis;
    const glm::vec3 side =
        glm::normalize(glm::cross(unit, std::abs(unit.z) < 0.9F ? z_axis : x_axis));
    return {side, glm::cross(unit, side)};
}

std::vector<Polyline> cone_lines(const Placed& cone) {
    const float radius = cone.number("radius");
    const float height = cone.number("height") > 0 ? cone.number("height") : std::max(radius, 0.5F);
    const float top = radius + height * std::tan(glm::radians(cone.number("angle")));
    const glm::vec3 depth = cone.flat ? glm::vec3(0) : z_axis;
    const float from = cone.flat ? 0 : cone.number("arc_start");
    const float to = cone.flat ? 180 : from + cone.number("arc");
    const Polyline base = arc({}, x_axis * radius, depth * radius, from, to);
    const Polyline rim = arc(y_axis * height, x_axis * top, depth * top, from, to);
    std::vector<Polyline> lines{base, rim};
    for (std::size_t i = 0; i < base.size(); i += (base.size() - 1) / (cone.flat ? 1 : 4))
        lines.push_back({base[i], rim[i]});
    return lines;
}

std::vector<Polyline> segment_lines(const Placed& segment) {
    const glm::vec3 from = segment.vector("from");
    const glm::vec3 to = segment.vector("to");
    const float radius = segment.number("radius");
    std::vector<Polyline> lines = ball(from, radius, segment.flat);
    std::ranges::move(ball(to, radius, segment.flat), std::back_inserter(lines));
    const auto [u, v] = sides_of(to - from);
    for (const glm::vec3 side : {u, -u, v, -v})
        lines.push_back({from + side * radius, to + side * radius});
    return lines;
}

std::vector<Polyline> plane_lines(const Placed& plane) {
    const glm::vec3 point = plane.vector("point");
    const auto [u, v] = sides_of(plane.vector("normal"));
    const Polyline normal{point, point + glm::cross(u, v) * 0.3F};
    if (plane.flat) return {{point - u * 1e4F, point + u * 1e4F}, normal};
    return {{point + u + v, point + u - v, point - u - v, point - u + v, point + u + v}, normal};
}

std::vector<Polyline> turned_box(const Placed& box) {
    std::vector<Polyline> lines = box_edges({}, box.vector("size"));
    if (box.info.find("axis") == nullptr) return lines;
    const glm::vec3 axis = box.flat ? z_axis : box.vector("axis");
    const glm::quat turn = glm::angleAxis(glm::radians(box.number("rotation")),
                                          glm::length(axis) > 0 ? glm::normalize(axis) : z_axis);
    for (Polyline& line : lines) {
        for (glm::vec3& point : line) point = box.vector("center") + turn * point;
    }
    return lines;
}

/// The part of a circle round y that the shape's `arc` keeps.
Polyline kept_arc(const Placed& shape, float radius) {
    const float squeeze = shape.flat && shape.info.name == "hemisphere" ? 0.5F : 1;
    const float from = shape.number("arc_start") * squeeze;
    return arc({}, x_axis * radius, shape.across() * radius, from,
               from + shape.number("arc") * squeeze);
}

/// Upright arcs round points at this distance from y, at the start, the middle and the end of the
/// shape's `arc`, and between those.
void add_ribs(const Placed& shape, float distance, float radius, glm::vec2 degrees,
              std::vector<Polyline>& lines) {
    for (int quarter = 0; quarter <= 4 && !shape.flat; ++quarter) {
        const float angle = glm::radians(shape.number("arc_start") +
                                         shape.number("arc") * static_cast<float>(quarter) / 4);
        const glm::vec3 out{std::cos(angle), 0, std::sin(angle)};
        lines.push_back(arc(out * distance, out * radius, y_axis * radius, degrees.x, degrees.y));
    }
}

/// For the shapes that go round y, but for the cone.
std::vector<Polyline> round_lines(const Placed& shape) {
    const std::string_view type = shape.info.name;
    const float radius = shape.number("radius");
    const float half =
        type == "torus" ? std::min(shape.number("tube_radius"), radius) : shape.number("width") / 2;
    std::vector<Polyline> lines{kept_arc(shape, radius + half)};
    if (type == "ring" || type == "torus") {
        lines.push_back(kept_arc(shape, radius - half));
    } else if (const float shell = shape.number("thickness"); shell > 0 && shell < 1) {
        lines.push_back(kept_arc(shape, radius * (1 - shell)));
    }
    if (type == "torus") add_ribs(shape, radius, half, {0, 360}, lines);
    if (type == "sphere") add_ribs(shape, 0, radius, {-90, 90}, lines);
    if (type == "hemisphere") add_ribs(shape, 0, radius, {0, 90}, lines);
    return lines;
}

std::vector<Polyline> lines_for(const Placed& thing) {
    const std::string_view type = thing.info.name;
    const float radius = thing.number("radius");
    const float half_width = thing.number("width") / 2;
    if (!thing.is_known()) return {};
    if (type != "cone" && thing.info.find("arc") != nullptr) return round_lines(thing);
    if (type == "sphere") return ball(thing.vector("center"), radius, thing.flat);
    if (type == "box" || type == "walls") return turned_box(thing);
    if (type == "line" || type == "capsule") return segment_lines(thing);
    if (type == "cone") return cone_lines(thing);
    if (type == "plane") return plane_lines(thing);
    if (type != "ellipse") return {};
    return {arc({}, x_axis * half_width, thing.across() * thing.number("height") / 2.0F,
                thing.number("from"), thing.number("to"))};
}

/// Any constant vector in units that may be negative is a place.
void add_places(const Placed& thing, std::vector<Handle>& handles) {
    for (const FieldInfo& field : thing.info.fields) {
        const JsonValue* value = thing.value(field.name);
        if (field.parts != FieldInfo::Parts::vector || field.unit != "units" || field.min == 0)
            continue;
        if (value == nullptr || !is_plain(*value) || value->children.empty()) continue;
        handles.push_back({.path = member_path(thing.path, field.name),
                           .origin = {},
                           .at = thing.vector(field.name),
                           .value = *value});
    }
}

void add_lengths(const Placed& thing, std::vector<Handle>& handles) {
    const glm::vec3 center = thing.vector(thing.info.name == "capsule" ? "from" : "center");
    const auto add = [&](std::string_view name, int part, glm::vec3 along) {
        const JsonValue* value = thing.value(name);
        const float length = thing.vector(name)[part];
        if (value == nullptr || !is_plain(*value) || length <= 0) return;
        handles.push_back({member_path(thing.path, name), center, center + along * length, along,
                           *value, static_cast<std::size_t>(part)});
    };
    add("radius", 0, -x_axis);
    if (thing.info.name == "cone") add("height", 0, y_axis);
    if (thing.info.name == "ellipse") {
        add("width", 0, -x_axis / 2.0F);
        add("height", 0, thing.across() / 2.0F);
    }
    if (thing.info.find("axis") != nullptr && thing.number("rotation") != 0) return;
    add("size", 0, -x_axis / 2.0F);
    add("size", 1, -y_axis / 2.0F);
    add("size", 2, -z_axis / 2.0F);
}

/// The ends of a beam. Its head is at the particle until `from` is given.
void add_beam(const Placed& beam, glm::vec3 birth, Outlines& outlines) {
    const JsonValue* type = beam.root.find(parent_of(beam.path) + ".type");
    if (type == nullptr || type->text != "beam" || !beam.is_known()) return;
    const std::size_t first = outlines.handles.size();
    const bool has_from = beam.value("from") != nullptr;
    if (!has_from) {
        const std::array<double, 3> parts{birth.x, birth.y, birth.z};
        outlines.handles.push_back(
            {.path = beam.path + ".from", .origin = {}, .at = birth, .value = from_numbers(parts)});
    }
    add_places(beam, outlines.handles);
    for (Handle& handle : std::span(outlines.handles).subspan(first))
        handle.is_in_world = beam.value("world")->text == "true";
}

/// The `rotation` and the `scale` of a `transform` or a shape. Nothing if it is only known as the
/// effect plays.
std::optional<glm::mat3> axes_of(const Placed& transform) {
    if (transform.info.find("rotation") == nullptr) return glm::mat3(1);
    const std::vector<double> turn = numbers_of(*transform.value("rotation"));
    const std::vector<double> scale = numbers_of(*transform.value("scale"));
    if (!transform.is_known() || turn.empty() || scale.empty()) return std::nullopt;
    const auto part = [](const std::vector<double>& parts, std::size_t i, double missing) {
        return static_cast<float>(parts.size() == 1  ? parts[0]
                                  : i < parts.size() ? parts[i]
                                                     : missing);
    };
    glm::vec3 degrees{0, 0, part(turn, 2, 0)};
    if (turn.size() > 1 && !transform.flat) degrees = {turn[0], turn[1], degrees.z};
    glm::mat3 axes = glm::mat3_cast(glm::quat(glm::radians(degrees)));
    for (int i = 0; i < 3; ++i) axes[i] *= part(scale, i, 1);
    return axes;
}

/// Takes all that has been outlined from the space of a shape or an emitter to the one round it.
void apply_transform(const Placed& transform, glm::vec3 origin, Outlines& outlines) {
    const std::optional<glm::mat3> axes = axes_of(transform);
    if (!axes) {
        outlines = {};
        return;
    }
    if (glm::determinant(*axes) == 0) outlines.handles.clear();
    const auto place = [&](glm::vec3& point) { point = origin + *axes * point; };
    for (Polyline& line : outlines.shape) std::ranges::for_each(line, place);
    for (Handle& handle : outlines.handles) {
        if (handle.is_in_world) continue;
        place(handle.origin);
        place(handle.at);
        if (handle.along) handle.along = *axes * *handle.along;
        handle.axes = *axes * handle.axes;
    }
}

/// Of a field that has a type, it is that type's section.
Placed section_at(const EffectText& text, const std::string& path) {
    static const FieldInfo unknown;
    const FieldInfo* info = field_at(text, path);
    if (info != nullptr && info->kind == FieldInfo::Kind::typed)
        info = info->find(type_of(text.root().find(path), *info));
    return {text.root(), path, info != nullptr ? *info : unknown, is_flat(text)};
}

Outlines outlines_of_emitter(const EffectText& text, const std::string& path) {
    Outlines outlines;
    if (!is_nested_effect(text, path)) {
        const Placed start = section_at(text, path + ".start");
        const Placed shape = section_at(text, path + ".shape");
        outlines.shape = lines_for(shape);
        add_places(shape, outlines.handles);
        add_lengths(shape, outlines.handles);
        apply_transform(shape, start.vector("position"), outlines);
        const auto of_shape = std::ssize(outlines.handles);
        add_places(start, outlines.handles);
        std::ranges::rotate(outlines.handles, outlines.handles.begin() + of_shape);
        for (std::size_t i = 0; i < elements_of(text, path + ".update").size(); ++i)
            add_places(section_at(text, element_path(path + ".update", i)), outlines.handles);
        add_beam(section_at(text, path + ".draw.beam"), start.vector("position"), outlines);
    }
    const Placed transform = section_at(text, path + ".transform");
    apply_transform(transform, transform.vector("position"), outlines);
    add_places(transform, outlines.handles);
    return outlines;
}

} // namespace

std::vector<Polyline> box_edges(glm::vec3 center, glm::vec3 size) {
    const auto corner = [&](unsigned bits) {
        return center + size * (glm::vec3(bits & 1U, (bits >> 1U) & 1U, bits >> 2U) - 0.5F);
    };
    std::vector<Polyline> edges;
    for (unsigned bits = 0; bits < 8; ++bits) {
        for (const unsigned axis : {1U, 2U, 4U}) {
            if ((bits & axis) == 0) edges.push_back({corner(bits), corner(bits | axis)});
        }
    }
    return edges;
}

Outlines outlines_of(const EffectText& text, std::optional<std::size_t> emitter) {
    Outlines outlines = emitter ? outlines_of_emitter(text, emitter_path(*emitter)) : Outlines{};
    for (std::size_t i = 0; i < elements_of(text, "colliders").size(); ++i) {
        const Placed collider = section_at(text, element_path("colliders", i));
        add_places(collider, outlines.handles);
        add_lengths(collider, outlines.handles);
        std::ranges::move(lines_for(collider), std::back_inserter(outlines.colliders));
    }
    return outlines;
}

JsonValue value_at(const Handle& handle, glm::vec3 point, double step) {
    const glm::vec3 offset = point - handle.origin;
    if (handle.along) {
        const double length =
            glm::dot(offset, *handle.along) / glm::dot(*handle.along, *handle.along);
        JsonValue value = handle.value;
        (value.children.empty() ? value : value.children[handle.part]) =
            JsonValue::number(round_to_decimal(std::max(length, step), step));
        return value;
    }
    const glm::vec3 own = glm::inverse(handle.axes) * offset;
    const glm::vec3 moved = glm::inverse(handle.axes) * (point - handle.at);
    JsonValue value = handle.value;
    // A part that has not moved keeps its digits.
    for (int i = 0; i < std::min<int>(static_cast<int>(value.children.size()), 3); ++i) {
        if (std::abs(moved[i]) > step / 1000)
            value.children[i] = JsonValue::number(round_to_decimal(own[i], step));
    }
    return value;
}

} // namespace motes::editor
