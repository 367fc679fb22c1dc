#include "gpu/scenery.hpp"

#include "collide/anchors.hpp"
#include "geometry/pose.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace motes::detail {
namespace {

/// Round all the places that a solid has in its move.
Bounds swept_bounds(const Solid& solid, const Transform& from, const Transform& to) {
    constexpr float endless = std::numeric_limits<float>::max();
    if (!solid.is_bounded()) return {Vec3{1, 1, 1} * -endless, Vec3{1, 1, 1} * endless};
    const float size = (solid.extent + least_extent) * std::max(from.scale, to.scale);
    const bool turns = from.rotation != to.rotation;
    const Bounds box = turns ? joined({from.position, from.position}, {to.position, to.position})
                             : joined(bounds_of(solid, from), bounds_of(solid, to));
    constexpr float diagonal = 1.7321F;
    const float rounding =
        (std::max(magnitude(box.min), magnitude(box.max)) + 3 * size) * 8 * skin_share;
    const Vec3 margin = Vec3{1, 1, 1} * (rounding + (turns ? size * diagonal : 0));
    return {box.min - margin, box.max + margin};
}

} // namespace

Status Scenery::prepare(const Scene& scene, const Sweeper& sweeper, Device& device) {
    if (sweeper) return Error{"it collides, and the world has a sweeper, which is C++ code"};
    if (scene.layers == 0) return {};
    if (scene.bodies.size() > most_bodies) {
        return Error{fmt::format("it collides, and the world has had {} bodies at once; the limit "
                                 "on the GPU is {}",
                                 scene.bodies.size(), most_bodies)};
    }
    bool is_sent = true;
    for (const Placed& body : scene.bodies) {
        const Surface* surface = body.solid.surface;
        if (surface == nullptr || (body.layers & scene.layers) == 0) continue;
        if (!surface->is_terrain()) return Error{"it collides with a triangle mesh"};
        is_sent = is_sent && find(surface) != nullptr;
    }
    return is_sent ? Status{} : send_terrains(scene, device);
}

const Scenery::Terrain* Scenery::find(const Surface* surface) const {
    const auto found = std::ranges::find_if(
        terrains_, [&](const Terrain& terrain) { return terrain.surface.get() == surface; });
    return found != terrains_.end() ? &*found : nullptr;
}

Status Scenery::send_terrains(const Scene& scene, Device& device) {
    terrains_.clear();
    std::vector<float> heights;
    for (const Placed& body : scene.bodies) {
        const Surface* surface = body.solid.surface;
        if (surface == nullptr || !surface->is_terrain()) continue;
        terrains_.push_back({surface->shared_from_this(), heights.size()});
        heights.insert(heights.end(), surface->field().heights.begin(),
                       surface->field().heights.end());
    }
    Status room = device.reserve(heights_, heights.size() * sizeof(float));
    if (room) device.gpu().write(*heights_.buffer, std::as_bytes(std::span(heights)));
    if (!room) terrains_.clear();
    return room;
}

GpuBody Scenery::describe(const Placed& body, bool is_met, bool still) const {
    const Solid& solid = body.solid;
    const Transform& from = still ? body.to : body.from;
    const auto [low, high] = swept_bounds(solid, from, body.to);
    GpuBody described{.poses = words_of(from, body.to),
                      .size = {solid.half.x, solid.half.y, solid.half.z, solid.rounding},
                      .low = {low.x, low.y, low.z, solid.extent},
                      .high = {high.x, high.y, high.z, anchor_generation(body)},
                      .kind = is_met ? static_cast<std::uint32_t>(solid.kind) : absent_body};
    const Terrain* terrain = find(solid.surface);
    if (solid.surface != nullptr && terrain == nullptr) described.kind = absent_body;
    if (terrain != nullptr) {
        const geometry::HeightField& field = solid.surface->field();
        described.size = {field.spacing_x, solid.surface->bounds().min.y, field.spacing_z};
        described.first_height = static_cast<std::uint32_t>(terrain->first_height);
        described.columns = field.columns;
        described.rows = field.rows;
    }
    return described;
}

// A body that is not met keeps its place, as particles that are stuck know theirs by its number.
void Scenery::describe(const Scene& scene, std::vector<std::uint32_t>& table,
                       Launch& launch) const {
    const auto others =
        scene.bodies.first(scene.bodies.size() <= most_bodies ? scene.bodies.size() : 0);
    for (const Placed& body : scene.own)
        append_words(table, describe(body, body.layers != 0, false));
    for (const Placed& body : others)
        append_words(table, describe(body, (body.layers & scene.layers) != 0, scene.still));
    launch.arguments.planar = scene.flat ? 1 : 0;
    launch.arguments.own_bodies = static_cast<std::uint32_t>(scene.own.size());
    launch.arguments.bodies = static_cast<std::uint32_t>(scene.own.size() + others.size());
    launch.buffers[binding::heights] = heights_.get();
}

} // namespace motes::detail
