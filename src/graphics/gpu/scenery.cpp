#include "graphics/gpu/scenery.hpp"

#include "core/collide/anchors.hpp"
#include "core/geometry/pose.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace motes::detail {
namespace {

Words4 words(Vec3 v, float w = 0) {
    return {v.x, v.y, v.z, w};
}

Words4 words(Quat q) {
    return {q.x, q.y, q.z, q.w};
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

GpuBody Scenery::describe(const Placed& body, bool is_met) const {
    const Solid& solid = body.solid;
    const BodyMotion& motion = body.motion;
    const Measures& measures = body.measures;
    const Vec3 endless = Vec3{1, 1, 1} * std::numeric_limits<float>::max();
    const Bounds box = solid.is_bounded() ? swept_bounds(body) : Bounds{endless * -1, endless};
    GpuBody described{.position = words(body.frame.position, body.frame.scale),
                      .rotation = words(body.frame.rotation),
                      .back = words(motion.back, motion.growth),
                      .arm = words(motion.arm, motion.bend),
                      .turn = words(motion.turn),
                      .low = words(measures.low, measures.excess),
                      .high = words(measures.high, measures.flat_excess),
                      .core = words(measures.core, motion.travel),
                      .origin = words(rounded(body.origin), anchor_generation(body)),
                      .size = words(solid.half, solid.rounding),
                      .least = words(box.min, motion.reach),
                      .most = words(box.max),
                      .kind = is_met ? static_cast<std::uint32_t>(solid.kind) : absent_body};
    const Terrain* terrain = find(solid.surface);
    if (solid.surface != nullptr && terrain == nullptr) described.kind = absent_body;
    if (terrain != nullptr) {
        const auto& field = solid.surface->field();
        described.size = {field.spacing_x, 0, field.spacing_z};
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
    for (const Placed& body : scene.own) append_words(table, describe(body, body.layers != 0));
    for (const Placed& body : others)
        append_words(table, describe(body, (body.layers & scene.layers) != 0));
    launch.arguments.planar = scene.flat ? 1 : 0;
    launch.arguments.own_bodies = static_cast<std::uint32_t>(scene.own.size());
    launch.arguments.bodies = static_cast<std::uint32_t>(scene.own.size() + others.size());
    launch.buffers[binding::heights] = heights_.get();
}

} // namespace motes::detail
