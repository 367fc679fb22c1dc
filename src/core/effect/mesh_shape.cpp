#include "core/effect/mesh_shape.hpp"

#include "core/effect/condition.hpp"
#include "core/effect/members.hpp"
#include "core/effect/read_value.hpp"
#include "core/effect/suggest.hpp"
#include "core/effect/validate_value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::detail {
namespace {

using RoundKind = RoundMesh::Kind;

/// Calls `visit(field, number)` for each field that does not have its default.
template <class Visit>
void for_each_given(const MeshShape& shape, Visit visit) {
    for_each_member<MeshShape>([&](const Field& field, auto member) {
        if (shape.*member != MeshShape{}.*member) visit(field, *std::optional(shape.*member));
    });
}

RoundMesh round_mesh_of(RoundKind kind, const MeshShape& shape) {
    constexpr float degrees_of_segment = 360.0F / 64;
    const auto fitting = static_cast<std::uint32_t>(std::ceil(shape.arc / degrees_of_segment));
    RoundMesh mesh{kind, shape.arc, shape.segments.value_or(fitting)};
    const bool is_ring = kind == RoundKind::ring;
    mesh.first_radius = is_ring ? shape.inner_radius
                                : shape.top_radius.value_or(kind == RoundKind::dome ? 0.0F : 1.0F);
    mesh.last_radius = shape.bottom_radius;
    const auto fade = [&](std::optional<float> own, bool is_open) {
        return own.value_or(is_open ? shape.edge_fade : 0);
    };
    mesh.across = {fade(is_ring ? shape.inner_fade : shape.top_fade, mesh.first_radius > 0),
                   fade(is_ring ? shape.outer_fade : shape.bottom_fade, mesh.last_radius > 0)};
    mesh.along = {fade(shape.start_fade, shape.arc < 360), fade(shape.end_fade, shape.arc < 360)};
    return mesh;
}

Finding validate_for(RoundKind kind, const MeshShape& shape) {
    Finding found;
    for_each_given(shape, [&](const Field& field, double number) {
        const Condition* foreign = kind == RoundKind::ring ? &when::tall_mesh : &when::ring_mesh;
        if (!found) found = within(field.name, validate_number(number, field));
        if (found || field.when != foreign) return;
        found =
            refuse_name(field.name, fmt::format("{} needs {}", quote(field.name), foreign->needs));
    });
    if (found) return found;
    const RoundMesh mesh = round_mesh_of(kind, shape);
    if (kind == RoundKind::dome && mesh.first_radius >= mesh.last_radius)
        return refuse("a dome's 'top_radius' must be less than its 'bottom_radius'");
    if (mesh.first_radius == 0 && mesh.last_radius == 0)
        return refuse("a cylinder needs a 'top_radius' or a 'bottom_radius' above 0");
    return {};
}

template <class Number>
Finding read_member(const Node& node, const Field& field, std::optional<Number>& out) {
    return read(node, field, out.emplace());
}

Finding read_member(const Node& node, const Field& field, float& out) {
    return read(node, field, out);
}

/// `setting` is such as "arc=90". False if it is not one.
bool read_setting(std::string_view setting, MeshShape& shape) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos ||
        setting.find_first_not_of("0123456789.e-", equals + 1) != std::string_view::npos)
        return false;
    Node node;
    node.type = Node::Type::number;
    node.text = setting.substr(equals + 1);
    bool is_read = false;
    for_each_member<MeshShape>([&](const Field& field, auto member) {
        if (field.name == setting.substr(0, equals))
            is_read = !read_member(node, field, shape.*member);
    });
    return is_read;
}

} // namespace

std::optional<RoundKind> round_kind(std::string_view mesh) {
    if (mesh == "builtin:ring") return RoundKind::ring;
    if (mesh == "builtin:cylinder" || mesh == "builtin:tube") return RoundKind::cylinder;
    return mesh == "builtin:dome" ? std::optional(RoundKind::dome) : std::nullopt;
}

std::optional<RoundMesh> parse_round_mesh(std::string_view name) {
    std::size_t end = name.find('?');
    const std::optional<RoundKind> kind = round_kind(name.substr(0, end));
    MeshShape shape;
    while (kind && end != std::string_view::npos) {
        name.remove_prefix(end + 1);
        end = name.find('&');
        if (!read_setting(name.substr(0, end), shape)) return std::nullopt;
    }
    if (!kind || validate_for(*kind, shape)) return std::nullopt;
    return round_mesh_of(*kind, shape);
}

std::string mesh_name(const Draw& draw) {
    std::string name = draw.mesh;
    for_each_given(draw.mesh_shape, [&](const Field& field, auto number) {
        name += fmt::format("{}{}={}", name == draw.mesh ? '?' : '&', field.name, number);
    });
    return name;
}

bool has_faded_edge(const Draw& draw) {
    const RoundMesh mesh = parse_round_mesh(mesh_name(draw)).value_or(RoundMesh{});
    return std::max({mesh.across.first, mesh.across.last, mesh.along.first, mesh.along.last}) > 0;
}

Finding validate_mesh_shape(const Draw& draw) {
    if (draw.mesh_shape == MeshShape{}) return {};
    return within(fields::draw_mesh_shape.name,
                  validate_for(*round_kind(draw.mesh), draw.mesh_shape));
}

} // namespace motes::detail
