#include "core/world/play_colliders.hpp"

#include "core/geometry/pose.hpp"

#include <algorithm>

namespace motes::detail {

PlayMotion motion_of_play(const EmitterState& emitter, ParticleRow row, float start, float end) {
    const auto at = [&](std::size_t part) { return *emitter.find(slot::frame + part, row); };
    const auto vector = [&](std::size_t i) { return Vec3{at(i), at(i + 1), at(i + 2)}; };
    const auto after = [&](float seconds) {
        const Vec3 turn = vector(attached::angular_velocity) * (seconds / 2);
        const Transform turned = composed({.rotation = {at(3), at(4), at(5), at(6)}},
                                          {.rotation = {turn.x, turn.y, turn.z, 1}});
        const Transform pose{vector(attached::pose) + vector(attached::velocity) * seconds,
                             turned.rotation,
                             at(7) * std::max(1 + at(attached::scale_rate) * seconds, 0.1F)};
        return checked(pose).value_or(Transform{});
    };
    return {after(start), after(end)};
}

bool are_of_one_play(const EmitterState& emitter, ParticleRow a, ParticleRow b) {
    for (std::size_t part = slot::frame; part < slot::frame + attached::epoch; ++part) {
        if (*emitter.find(part, a) != *emitter.find(part, b)) return false;
    }
    return true;
}

void place_for_play(const Segment& segment, PlayMotion play, Array<Placed>& placed) {
    const InstanceState& instance = *segment.instance;
    const EmitterProgram& emitter = *segment.emitter->program;
    const EffectProgram& effect = *instance.effect;
    const EmitterTraits& traits = effect.traits[instance.index_of(*segment.emitter)];
    // A play's scale has the median of the instance's axis scale, and so has each collider already.
    const auto [x, y, z] = instance.motion->modifiers.axis_scale;
    for (Transform& pose : play) pose.scale /= std::clamp(x, std::min(y, z), std::max(y, z));
    const PlayMotion outer{instance.pose_at(0), instance.pose_at(instance.span)};
    placed.clear();
    for (std::size_t i = 0; i < emitter.collider_count; ++i) {
        const std::optional<std::size_t>& root = effect.colliders[emitter.first_collider + i].root;
        Placed& body = placed.emplace_back(instance.motion->colliders[emitter.first_collider + i]);
        if (!root) continue;
        const bool is_own =
            traits.attachment == Attachment::spawn && root == effect.nests[traits.nest].root;
        const auto& [from, to] = is_own ? play : outer;
        const Transform within = body.to;
        place(body, {from, within}, {to, within});
    }
}

} // namespace motes::detail
