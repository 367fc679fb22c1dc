#include "files/import/convert/values.hpp"
#include "files/import/godot/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::detail::godot {
namespace {

/// Before 4.0's release it was saved by its half.
Double3 box_size(const Object& object) {
    return object.vector("size", object.vector("extents", {1, 1, 1}) * 2).absolute();
}

/// Where a point of the scene is in the emitter's frame.
Double3 seen_from(const System& system, Double3 point, double seconds) {
    const Decomposed pose = decompose(pose_of(system.node, false, system.unit, seconds));
    const Double3 way =
        pose.turn.turned_back().offset(system.is_sub_emitter ? point : point - pose.position);
    const auto part = [&](double length, double scale) {
        return system.is_local ? length / std::max(scale, 1e-6) : length;
    };
    return {part(way.x, pose.scale.x), part(way.y, pose.scale.y), part(way.z, pose.scale.z)};
}

/// Godot pairs them if the attractor meets the node's `visibility_aabb`.
bool reaches(const System& system, Double3 center, double radius) {
    const std::span<const float> box = system.object.numbers("visibility_aabb");
    const Double3 half = box.size() == 6 ? Double3{box[3], box[4], box[5]} * 0.5 : Double3{4, 4, 4};
    const Double3 middle = box.size() == 6 ? Double3{box[0], box[1], box[2]} + half : Double3{};
    const Double3 gap = (center - middle * system.start_unit).absolute() - half * system.start_unit;
    return std::max({gap.x, gap.y, gap.z}) < radius;
}

void add_attractor(System& system, const Node& node) {
    const Object& object = node.object;
    const auto bits = [](double mask) { return static_cast<std::int64_t>(mask); };
    // The default mask has all 32 bits, which no other number of a file may.
    const Property* mask = object.find("cull_mask");
    const bool is_masked =
        mask != nullptr && std::abs(mask->value->number) < 1e10 &&
        (bits(mask->value->number) & bits(system.object.number("layers", 1))) == 0;
    const bool is_sphere = object.type.ends_with("Sphere3D");
    const Double3 size = box_size(object);
    const double radius =
        (is_sphere ? std::abs(object.number("radius", 1)) : (size.x + size.y + size.z) / 6) *
        decompose(pose_of(node, false, 1)).scale.x * system.unit;
    const auto center = [&](double seconds) {
        return seen_from(system, pose_of(node, false, system.unit, seconds).origin, seconds);
    };
    if (is_masked || radius <= 0 || !reaches(system, center(0), radius)) return;
    if (object.type.ends_with("Field3D"))
        return system.report(object.place(), Topic::motion, "this vector field is not supported");
    if (!is_sphere || object.number("directionality") != 0)
        system.report(object.place(), Topic::motion,
                      "this attractor is a sphere that pulls to its centre");
    Animated way{pose_tracks(node), [&](double seconds) {
                     const Double3 at = center(seconds);
                     return std::vector{at.x, at.y, at.z};
                 }};
    std::ranges::copy(pose_tracks(system.node), std::back_inserter(way.tracks));
    std::vector<NamedValue> settings{
        {"position", value_over_time(way, system.time_scale, system.reader())},
        {"strength", tidy(object.number("strength", 1) * system.unit)},
        {"range", tidy(radius)}};
    const double fade = std::clamp(object.number("attenuation", 1), 0.0, 16.0);
    if (fade != 1) settings.push_back({"fade", tidy(fade)});
    system.add("attractor", std::move(settings));
}

void add_collide(System& system) {
    const Object& from = system.process();
    const int mode = from.choice("collision_mode");
    if (mode != 1 && mode != 2) return;
    const double base =
        std::abs(system.object.number("collision_base_size", system.is_2d ? 1 : 0.01)) *
        system.unit;
    const MinMax scale =
        from.flag("collision_use_scale") ? system.range("scale", {1, 1}) : MinMax{1, 1};
    std::vector<NamedValue> settings{{"radius", tidy(base * std::abs(scale.min + scale.max) / 2)}};
    if (mode == 2) {
        settings.push_back({"response", "kill"});
        return system.add("collide", std::move(settings));
    }
    // From 4.2, friction spares the bounce, which `damping` would take its share of.
    const double friction = from.share("collision_friction");
    const double bounce =
        from.share("collision_bounce") / (system.is_from(4, 2) ? std::max(1 - friction, 1e-3) : 1);
    settings.push_back({"bounce", tidy(std::min(bounce, 1.0))});
    if (friction > 0) settings.push_back({"damping", tidy(friction)});
    if (bounce > 1.001)
        system.report(from.place("collision_friction"), Topic::motion,
                      "its friction weakens its bounce too");
    system.add("collide", std::move(settings));
}

Collider solid_of(const Node& node, Reader& reader) {
    const double unit = reader.file().scale;
    const Decomposed pose = decompose(pose_of(node, false, unit));
    const Value center = value_over_time({pose_tracks(node),
                                          [&](double seconds) {
                                              const Double3 at =
                                                  pose_of(node, false, unit, seconds).origin;
                                              return std::vector{at.x, at.y, at.z};
                                          }},
                                         1, reader);
    if (node.object.type.ends_with("Sphere3D")) {
        const double radius = std::abs(node.object.number("radius", 1)) * pose.scale.x * unit;
        return {"sphere", {{"center", center}, {"radius", tidy(radius)}}};
    }
    Collider box{
        "box",
        {{"center", center}, {"size", (box_size(node.object) * pose.scale * unit).to_value()}}};
    const auto& [x, y, z] = pose.turn.axes;
    const double angle = std::acos(std::clamp((x.x + y.y + z.z - 1) / 2, -1.0, 1.0));
    if (angle < 1e-3) return box;
    // A half turn has no skew part, and leaves only its axis in the sum of a vector and its image.
    const Double3 sum = std::ranges::max(
        {x + Double3{1, 0, 0}, y + Double3{0, 1, 0}, z + Double3{0, 0, 1}}, {}, &Double3::length);
    const Double3 axis = angle > 3.14 ? sum : Double3{y.z - z.y, z.x - x.z, x.y - y.x};
    box.settings.push_back({"rotation", tidy(angle / one_degree)});
    box.settings.push_back({"axis", axis.unit_or({0, 0, 1}).to_value()});
    return box;
}

/// 2D particles hit the outlines of light occluders.
void add_outline(const Node& node, Reader& reader, std::vector<Collider>& colliders) {
    const std::optional<Object> polygon = node.object.resource("occluder");
    if (!polygon || !node.object.flag("sdf_collision", true)) return;
    const std::span<const float> corners = polygon->numbers("polygon");
    const double unit = reader.file().scale;
    const NodePose pose = pose_of(node, true, unit);
    const std::size_t count = corners.size() / 2;
    const auto corner = [&](std::size_t i) {
        const Double3 at =
            pose.point(Double3{corners[i % count * 2], -corners[i % count * 2 + 1]} * unit);
        return Value{tidy(at.x), tidy(at.y)};
    };
    for (std::size_t i = polygon->flag("closed", true) ? 0 : 1;
         i < count && colliders.size() <= limits::colliders; ++i)
        colliders.push_back({"capsule", {{"from", corner(i + count - 1)}, {"to", corner(i)}}});
}

} // namespace

void convert_interaction(System& system, std::span<Node* const> attractors) {
    constexpr std::size_t most_modules = 64;
    if (!system.is_4 || !system.on_gpu) return;
    if (system.process().flag("attractor_interaction_enabled", true) && !system.is_2d) {
        for (const Node* node : attractors) {
            if (!system.reader().spend(64)) return;
            if (system.emitter.update.size() < most_modules) {
                add_attractor(system, *node);
            } else {
                system.report({}, Topic::motion,
                              "it has too many attractors; the last are left out");
            }
        }
    }
    add_collide(system);
}

std::vector<Collider> colliders_of(const Scene& scene, bool is_2d, Reader& reader) {
    std::vector<Collider> colliders;
    for (const Node* node : scene.nodes()) {
        const Object& object = node->object;
        const bool is_collider = is_2d ? object.type == "LightOccluder2D"
                                       : object.type.starts_with("GPUParticlesCollision");
        if (!is_collider || !is_shown(*node)) continue;
        if (is_2d) {
            add_outline(*node, reader, colliders);
        } else if (object.type.ends_with("Box3D") || object.type.ends_with("Sphere3D")) {
            colliders.push_back(solid_of(*node, reader));
        } else {
            reader.file().report(
                object.place(), object.name, Topic::motion,
                "this collider is made from the scene's meshes, and is left out; give "
                "the world those as bodies");
        }
        if (colliders.size() <= limits::colliders) continue;
        reader.file().report(
            object.place(), object.name, Topic::motion,
            fmt::format("colliders past the limit of {} are left out", limits::colliders));
        colliders.resize(limits::colliders);
        break;
    }
    return colliders;
}

} // namespace motes::detail::godot
