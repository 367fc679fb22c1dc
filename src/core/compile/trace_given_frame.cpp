#include "core/compile/trace_given_frame.hpp"

#include "core/compile/trace_look.hpp"
#include "core/compile/trace_transform.hpp"
#include "core/compile/trace_velocity.hpp"
#include "core/effect/validate_draw.hpp"
#include "core/effect/validate_rules.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

/// How a particle is turned, whatever the camera does.
Quaternion orientation_of(RenderAttributes& parent, bool is_along_heading) {
    Trace& trace = parent.trace();
    const Vector y{0.0F, 1.0F, 0.0F};
    Quaternion bearing = parent.bearing();
    Vector axis{0.0F, 0.0F, 1.0F};
    if (is_along_heading) {
        bearing = tilt_to(direction_or(motion_of(trace, parent.particle()).heading, y));
        if (!trace.flat()) axis = y;
    } else if (facing_of(parent.draw()) >= Facing::flat) {
        axis = parent.axis();
    }
    return bearing * turning_about(axis, parent.look().rotation) *
           turning_by(parent.particle().get(slot::angles, 3).vector());
}

/// The parent's own frame for children that follow it, or else that of its effect.
Frame frame_for_children(Trace& trace, const ParticleState& parent, const Rule& rule) {
    constexpr float min_scale = 1e-6F;
    RenderAttributes attributes(trace, parent);
    const Look& look = attributes.look();
    Frame frame = trace.pose(Level::effect);
    if (rule.follow) {
        const Real at_birth = parent.slots[slot::birth_pose + pose_size - 1];
        frame = {look.position, orientation_of(attributes, rule.along_normal),
                 attributes.space().scale * at_birth};
    }
    if (rule.inherit_size && scales_frame(trace.source(), rule)) frame.scale = look.size;
    frame.scale = max(rule.follow ? frame.scale * look.growth : frame.scale, min_scale);
    return {trace.to_world(frame.origin), trace.to_world(frame.rotation), frame.scale};
}

} // namespace

bool scales_frame(const EmitterSource& source, const Rule& rule) {
    return rule.follow || source.effect.traits[source.children_of(rule)].spawns;
}

std::array<Real, attached::given> trace_given_frame(Trace& trace, const ParticleState& parent,
                                                    std::size_t rule) {
    const EmitterSource& source = trace.source();
    const Rule& given = source.emitter.on[rule];
    const EmitterTraits& children = source.effect.traits[source.children_of(given)];
    std::array<Real, attached::given> frame;
    std::copy_n(&parent.slots[slot::frame], frame.size(), frame.begin());
    const bool are_of_one_spawn =
        source.traits.attachment == Attachment::spawn && children.attachment == Attachment::spawn;
    if (source.traits.spawns || are_of_one_spawn) return frame;

    std::ranges::copy(pose_of(frame_for_children(trace, parent, given)), frame.begin());
    const Parts velocity =
        given.follow ? trace.world_velocity(motion_of(trace, parent).velocity) : Vector{};
    std::copy_n(velocity.at.begin(), 3, &frame[attached::velocity]);
    frame[attached::parent] = parent.slots[slot::id];
    const RuleName name{index_of(source.effect.expanded, source.emitter.name), rule};
    frame[attached::rule] = given.follow ? name.number() : 0;
    for (std::size_t i = 0; i < 4; ++i) {
        Real& part = frame[attached::color + i];
        if (source.traits.attachment == Attachment::instance) part = 1.0F;
        if (children.spawns && given.inherit_color) part = part * parent.slots[slot::color + i];
    }
    return frame;
}

} // namespace motes::detail
