#include "core/compile/trace_previous.hpp"

#include <set>

namespace motes::detail {

PreviousFrame::PreviousFrame(RenderAttributes& attributes, const ParticleState& stepped,
                             const Vector& acceleration)
    : trace_(attributes.trace()) {
    const Real seconds = min(trace_.input(input::frame_seconds), attributes.age());
    const Velocities parts = velocities_of(trace_, stepped, trace_.input(input::time));
    const Vector velocity = parts.own + parts.displaced;
    // What rests on a surface has not been accelerated, whatever the forces.
    const Real half = if_less(1e-12F, dot(velocity, velocity), 0.5F, 0.0F);
    const Vector own = (acceleration * (seconds * half) - velocity) * seconds;
    // An axis that `set` takes from the parameters is computed again instead.
    const auto unless_live = [&](std::size_t axis, Real part) {
        const std::size_t index = slot::position + axis;
        return attributes.particle().slots[index].same_as(stepped.slots[index]) ? part : Real();
    };
    const Vector back{unless_live(0, own.x), unless_live(1, own.y), unless_live(2, own.z)};
    Vector carried;
    if (trace_.source().local() && trace_.source().traits.attachment != Attachment::instance) {
        // Its frame is stored with it, and only the rates of that are known.
        const FrameRate rate = trace_.rate(Level::root);
        const Frame root = trace_.pose(Level::root);
        const Vector arm = attributes.space().point(stepped.position()) - root.origin;
        carried = (rate.velocity + cross(root.direction(rate.angular_velocity), arm) +
                   arm * rate.scale_rate) *
                  -seconds;
    }
    way_back_ = trace_.to_world(attributes.space().offset(back) + carried);

    const auto keep = [&](const Real& value, const Real& before) {
        if (!value.is_constant()) known_[trace_.graph().node_of(value)] = before;
    };
    for (const Real& value : stepped.slots) keep(value, value);
    for (const Real& value : {back.x, back.y, back.z, carried.x, carried.y, carried.z})
        keep(value, value);
    const Real age = stepped.slots[slot::age];
    keep(age, age - seconds * trace_.input(input::step_rate));
}

Real PreviousFrame::of_leaf(const Real& leaf, Operand place) {
    if (place.bank == Bank::parameter)
        return trace_.raw_input(input::previous_parameters + place.index);
    if (place.bank != Bank::input) return leaf;
    if (place.index == input::time) return leaf - trace_.raw_input(input::frame_seconds);
    const std::size_t part = place.index - input::pose;
    return part < pose_size ? trace_.raw_input(input::previous_pose + part) : leaf;
}

// A node's inputs come before it, so those that it needs are found downward and computed upward.
Real PreviousFrame::of(const Real& value) {
    if (value.is_constant()) return value;
    Graph& graph = trace_.graph();
    const std::uint32_t wanted = graph.node_of(value);
    std::set needed{wanted};
    for (auto node = needed.rbegin(); node != needed.rend();) {
        const std::uint32_t at = *node;
        const std::uint32_t call = graph.nodes()[at].call;
        if (call != Graph::no_call && !known_.contains(at))
            needed.insert(graph.calls()[call].inputs.begin(), graph.calls()[call].inputs.end());
        node = std::make_reverse_iterator(needed.find(at));
    }
    for (const std::uint32_t node : needed) {
        if (known_.contains(node)) continue;
        const auto [place, index] = graph.nodes()[node];
        if (index == Graph::no_call) {
            known_[node] = place.bank == Bank::constant ? Real(graph.constants()[place.index])
                                                        : of_leaf(graph.value_of(node), place);
            continue;
        }
        const Graph::Call call = graph.calls()[index];
        std::vector<Real> inputs(call.inputs.size());
        std::vector<Real> outputs(signature(call.op).outputs);
        for (std::size_t i = 0; i < inputs.size(); ++i) inputs[i] = known_[call.inputs[i]];
        Graph::apply(call.op, inputs, outputs);
        known_[node] = outputs[node - call.first_output];
    }
    return known_[wanted];
}

Vector PreviousFrame::of_placed(const Vector& point) {
    return {of(point.x), of(point.y), of(point.z)};
}

} // namespace motes::detail
