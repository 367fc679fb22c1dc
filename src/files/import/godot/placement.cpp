#include "files/import/godot/placement.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace motes::detail::godot {
namespace {

constexpr double to_degrees = 1 / one_degree;
constexpr auto placing_properties =
    std::to_array<std::string_view>({"position", "translation", "rotation", "rotation_degrees",
                                     "quaternion", "scale", "transform", "placing"});

/// The node, and those above it that place and tint it.
std::vector<const Node*> chain_of(const Node& node) {
    std::vector chain{&node};
    while (chain.back()->parent != nullptr && node.object.reader().spend(1) &&
           !chain.back()->parent->object.is({"Node", "CanvasLayer", "Viewport", "SubViewport"}) &&
           !chain.back()->object.flag("top_level"))
        chain.push_back(chain.back()->parent);
    return chain;
}

/// Replaces the parts that a track of the property, or of one of its parts, gives.
bool animate(const Node& node, std::string_view property, double seconds, std::span<double> parts,
             std::string_view part_names = "xyz") {
    if (node.animated.empty()) return false;
    bool is_animated = false;
    const auto take = [&](const AnimatedProperty* track, std::span<double> into) {
        if (track == nullptr) return;
        const std::vector<double> now = track->at(seconds);
        std::copy_n(now.begin(), std::min(now.size(), into.size()), into.begin());
        is_animated = true;
    };
    take(node.track(property), parts);
    for (std::size_t i = 0; i < std::min(parts.size(), part_names.size()); ++i)
        take(node.track(std::string(property) + ':' + part_names[i]), parts.subspan(i, 1));
    return is_animated;
}

bool animate(const Node& node, std::string_view property, double seconds, Double3& vector) {
    std::array parts{vector.x, vector.y, vector.z};
    const bool is_animated = animate(node, property, seconds, parts);
    vector = {parts[0], parts[1], parts[2]};
    return is_animated;
}

NodePose local_pose_2d(const Node& node, double seconds) {
    const Object& object = node.object;
    if (object.has("transform") && object.numbers("transform").size() == 12) return {};
    Double3 position = object.vector("position") +
                       Double3{object.number(object.either("offset_left", "margin_left")),
                               object.number(object.either("offset_top", "margin_top"))};
    Double3 scale = object.vector("scale", {1, 1});
    std::array turn{object.number("rotation") + object.number("rotation_degrees") / to_degrees};
    (void)animate(node, "position", seconds, position);
    (void)animate(node, "scale", seconds, scale);
    (void)animate(node, "rotation", seconds, turn, "");
    turn[0] *= to_degrees;
    (void)animate(node, "rotation_degrees", seconds, turn, "");
    // Godot's y is down.
    return NodePose::moving({position.x, -position.y}) * NodePose::turning({0, 0, 1}, -turn[0]) *
           NodePose::scaling({scale.x, scale.y, 1});
}

/// Godot turns about z, then x, then y.
NodePose turning_by_yxz(Double3 degrees) {
    return NodePose::turning({0, 1, 0}, degrees.y) * NodePose::turning({1, 0, 0}, degrees.x) *
           NodePose::turning({0, 0, 1}, degrees.z);
}

Double3 yxz_radians_of(const NodePose& turn) {
    const auto& [x, y, z] = turn.axes;
    return {std::asin(std::clamp(-z.y, -1.0, 1.0)), std::atan2(z.x, z.z), std::atan2(x.y, y.y)};
}

NodePose local_pose_3d(const Node& node, double seconds) {
    std::array<double, 12> m{1, 0, 0, 0, 1, 0, 0, 0, 1};
    const std::span<const float> given = node.object.numbers("transform");
    if (given.size() == m.size()) std::ranges::copy(given, m.begin());
    (void)animate(node, "transform", seconds, m, "");
    const NodePose pose{{{{m[0], m[3], m[6]}, {m[1], m[4], m[7]}, {m[2], m[5], m[8]}}},
                        {m[9], m[10], m[11]}};
    if (node.animated.empty()) return pose;

    Decomposed parts = decompose(pose);
    if (parts.mirrored) parts.scale.x *= -1;
    (void)animate(node, "position", seconds, parts.position);
    (void)animate(node, "translation", seconds, parts.position);
    (void)animate(node, "scale", seconds, parts.scale);
    Double3 angles = yxz_radians_of(parts.turn);
    const bool in_radians = animate(node, "rotation", seconds, angles);
    angles = angles * to_degrees;
    if (animate(node, "rotation_degrees", seconds, angles) || in_radians)
        parts.turn = turning_by_yxz(angles);
    if (std::array<double, 4> q{}; animate(node, "quaternion", seconds, q, ""))
        parts.turn = NodePose::from_quaternion({q[0], q[1], q[2]}, q[3]);
    if (std::array<double, 10> p{}; animate(node, "placing", seconds, p, "")) {
        parts = {.position = {p[0], p[1], p[2]},
                 .turn = NodePose::from_quaternion({p[3], p[4], p[5]}, p[6]),
                 .scale = {p[7], p[8], p[9]}};
    }
    return NodePose::moving(parts.position) * parts.turn * NodePose::scaling(parts.scale);
}

void add_tracks(const Node& node, std::span<const std::string_view> properties,
                std::vector<const AnimatedProperty*>& tracks) {
    for (const auto& [path, track] : node.animated) {
        if (std::ranges::count(properties, path.substr(0, path.find(':'))) != 0)
            tracks.push_back(&track);
    }
}

/// Keeps a product of many nodes finite.
Double3 bounded(Double3 v) {
    const auto within = [](double part) {
        return std::clamp(part, -largest_number, largest_number);
    };
    return {within(v.x), within(v.y), within(v.z)};
}

} // namespace

NodePose pose_of(const Node& node, bool is_2d, double unit, double seconds) {
    NodePose pose;
    for (const Node* each : chain_of(node)) {
        NodePose local = is_2d ? local_pose_2d(*each, seconds) : local_pose_3d(*each, seconds);
        if (each->parent == nullptr) local.origin = {};
        pose = local * pose;
        for (Double3& axis : pose.axes) axis = bounded(axis);
        pose.origin = bounded(pose.origin);
    }
    pose.origin = pose.origin * unit;
    return pose;
}

std::vector<const AnimatedProperty*> pose_tracks(const Node& node) {
    std::vector<const AnimatedProperty*> tracks;
    for (const Node* each : chain_of(node)) add_tracks(*each, placing_properties, tracks);
    return tracks;
}

Animated tint_of(const Node& node) {
    constexpr auto inherited = std::to_array<std::string_view>({"modulate", "visible"});
    constexpr auto own = std::to_array<std::string_view>({"self_modulate"});
    const std::vector<const Node*> chain = chain_of(node);
    Animated tint;
    for (const Node* each : chain) add_tracks(*each, inherited, tint.tracks);
    add_tracks(node, own, tint.tracks);
    tint.at = [chain](double seconds) {
        std::vector<double> product{1, 1, 1, 1};
        const auto multiply = [&](const Node& each, std::string_view property) {
            const auto [r, g, b, a] = each.object.color(property);
            std::array<double, 4> parts{r, g, b, a};
            (void)animate(each, property, seconds, parts, "rgba");
            for (std::size_t i = 0; i < 4; ++i)
                product[i] = std::clamp(product[i] * parts[i], 0.0, 1e6);
        };
        multiply(*chain[0], "self_modulate");
        for (const Node* each : chain) {
            if (!each->object.reader().spend(1)) break;
            multiply(*each, "modulate");
            std::array visible{1.0};
            (void)animate(*each, "visible", seconds, visible, "");
            if (visible[0] < 0.5) product[3] = 0;
        }
        return product;
    };
    return tint;
}

bool is_shown(const Node& node) {
    return std::ranges::all_of(chain_of(node), [](const Node* each) {
        // A root that is hidden is shown by whoever makes it.
        return each->object.flag("visible", true) || each->parent == nullptr ||
               each->animated.contains("visible");
    });
}

double z_index_of(const Node& node) {
    double sum = 0;
    for (const Node* each : chain_of(node)) {
        sum += each->object.number("z_index");
        if (!each->object.flag("z_as_relative", true)) break;
    }
    return sum;
}

} // namespace motes::detail::godot
