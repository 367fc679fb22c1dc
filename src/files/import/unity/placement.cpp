#include "files/import/unity/parts.hpp"

#include <algorithm>

namespace motes::detail::unity {
namespace {

/// Our shapes open along +y and lie in x–z, and Unity's along its +z and in x–y.
NodePose shape_to_object() {
    return NodePose::turning({1, 0, 0}, -90);
}

bool is_even(Double3 scale) {
    return std::abs(scale.y - scale.x) + std::abs(scale.z - scale.x) <= 1e-3 * scale.x;
}

bool has_own_coordinates(ShapeKind kind) {
    return kind == ShapeKind::mesh || kind == ShapeKind::mesh_renderer ||
           kind == ShapeKind::skinned_mesh_renderer || kind == ShapeKind::sprite ||
           kind == ShapeKind::sprite_renderer;
}

/// Whether it is the same however it is turned.
bool is_ball(const System& system) {
    const Node& shape = system.module("ShapeModule");
    const ShapeKind kind = shape_kind_of(system);
    if (kind == ShapeKind::none) return read_curve(system.initial["startSpeed"], 5).is(0);
    return kind <= ShapeKind::sphere_shell && shape_number(shape["arc"], 360) >= 360 &&
           shape["arc"]["mode"].whole() == 0 && shape["arc"]["spread"].number() == 0 &&
           is_even(system.axes.shape_scale);
}

bool has_local_vectors(const System& system) {
    return system.module("VelocityModule") || system.module("ForceModule") ||
           system.module("NoiseModule")["separateAxes"].flag() ||
           system.module("ClampVelocityModule")["separateAxis"].flag();
}

void set_space(System& system) {
    const Node& space = system.data["moveWithTransform"];
    // It was a switch until Unity 5.5.
    const bool is_switch = system.data["serializedVersion"].whole(5) < 5;
    const bool is_world = is_switch ? !space.flag(true) : space.whole() == 1;
    system.emitter.space = is_world ? Space::world : Space::local;
    if (!is_switch && space.whole() == 2 &&
        !system.data["moveWithCustomTransform"].reference().is_null())
        system.report(space, Topic::motion, "a custom simulation space is played as the local one");
}

/// Gives the shape's turn within its game object. `outer` is a scale that only the shape takes.
NodePose place_shape(System& system, Double3 outer) {
    const Node& shape = system.module("ShapeModule");
    const Double3 scale = shape["m_Scale"].vec3({1, 1, 1});
    // A mirrored shape is turned to point the same way.
    const double up = scale.y < 0 ? -1 : 1;
    const double forward = scale.z < 0 ? -1 : 1;
    const NodePose own =
        has_own_coordinates(shape_kind_of(system)) ? NodePose{} : shape_to_object();
    const NodePose turn = turn_by_euler(shape["m_Rotation"].vec3()) *
                          NodePose::scaling({up * forward, up, forward}) * own;
    const auto stretch = [&](std::size_t axis) { return (turn.axes[axis] * outer).length(); };
    system.axes.shape_scale =
        own.turned_back().offset(scale).absolute() * Double3{stretch(0), stretch(1), stretch(2)};
    system.axes.shape_position = right_handed(shape["m_Position"].vec3()) * outer;
    return turn;
}

enum class DrawnAxes : std::uint8_t { camera, world, object, shape };

DrawnAxes drawn_axes_of(const System& system) {
    const RenderMode mode = render_mode_of(system);
    if (mode == RenderMode::horizontal || mode == RenderMode::vertical) return DrawnAxes::world;
    if (mode == RenderMode::stretched || mode == RenderMode::none) return DrawnAxes::camera;
    if (system.module("ShapeModule")["alignToDirection"].flag()) return DrawnAxes::shape;
    if (alignment_of(system) == Alignment::world) return DrawnAxes::world;
    return alignment_of(system) == Alignment::local ? DrawnAxes::object : DrawnAxes::camera;
}

/// The turn of the emitter that leaves its values plainest.
NodePose choose_turn(const System& system, const Decomposed& object, const NodePose& shape) {
    const DrawnAxes drawn = drawn_axes_of(system);
    if (!is_even(object.scale) || drawn == DrawnAxes::object) return object.turn;
    if (drawn == DrawnAxes::world) return {};
    const NodePose wanted = is_ball(system) ? NodePose{} : shape;
    return has_local_vectors(system) && !swaps_axes(wanted.turned_back() * object.turn)
               ? object.turn
               : wanted;
}

} // namespace

void set_placement(System& system) {
    constexpr std::int64_t own_scale = 1;
    constexpr std::int64_t shape_only = 2;
    set_space(system);
    const Placement& placement = system.placement;
    const std::int64_t scaling = system.data["scalingMode"].whole(shape_only);
    Decomposed object =
        decompose(scaling == own_scale ? placement.turn * NodePose::scaling(placement.own_scale)
                                       : placement.pose);
    if (object.mirrored)
        system.report({}, Topic::motion, "its scale mirrors it; it is played without the mirror");
    if (object.sheared)
        system.report({}, Topic::motion,
                      "its ancestors' scales skew it; it is played without the skew");
    if (placement.is_guessed)
        system.report({}, Topic::motion,
                      "it hangs in a model or a missing prefab, whose own transforms are not read");
    const NodePose within =
        place_shape(system, scaling == shape_only ? object.scale : Double3{1, 1, 1});
    if (scaling == shape_only) object.scale = {1, 1, 1};

    Axes& axes = system.axes;
    // Unity points a sub-emitter's +z the way that its parent moves.
    const bool is_directed = system.is_child && !is_ball(system);
    const DrawnAxes drawn = drawn_axes_of(system);
    axes.follows_heading = is_directed && (drawn == DrawnAxes::camera || drawn == DrawnAxes::shape);
    if (is_directed && !axes.follows_heading)
        system.report({}, Topic::motion,
                      "its shape is not turned the way of the parent particle, so that its "
                      "particles stay aligned");
    const NodePose base = axes.follows_heading ? shape_to_object().turned_back() : object.turn;
    const NodePose turn = choose_turn(system, object, base * within);
    axes.from_world = turn.turned_back();
    axes.from_object = axes.from_world * object.turn;
    if (!is_ball(system)) axes.from_shape = axes.from_world * base * within;
    axes.shape_position = (axes.from_world * base).offset(axes.shape_position);

    const double x = object.scale.x;
    const double median = object.scale.median();
    if (!is_even(object.scale) && median > 0) axes.sprite_scale = object.scale * (1 / median);
    Decomposed placed = decompose(turn);
    placed.position = system.is_child ? Double3{} : placement.pose.origin * system.unit();
    placed.scale = (is_even(object.scale) ? Double3{x, x, x} : object.scale) * system.unit();
    system.emitter.transform = placed.to_transform(false);
}

} // namespace motes::detail::unity
