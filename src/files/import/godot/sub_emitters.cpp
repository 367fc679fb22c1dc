#include "files/import/godot/parts.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace motes::detail::godot {

System* sub_emitter_of(System& parent, Systems& systems) {
    const int mode = parent.process().choice("sub_emitter_mode");
    const std::string path = parent.object.text("sub_emitter");
    if (mode <= 0 || mode > 4 || path.empty()) return nullptr;
    const Node* node = parent.node.find(path);
    const auto child =
        std::ranges::find(systems, node, [](const System& each) { return &each.node; });
    if (child != systems.end() && &*child != &parent && child->on_gpu) return &*child;
    parent.report(parent.object.place("sub_emitter"), Topic::emission,
                  "its sub-emitter is not in the scene");
    return nullptr;
}

void link_sub_emitter(System& parent, System& child) {
    constexpr std::array events{Trigger::flight, Trigger::death, Trigger::hit, Trigger::birth};
    constexpr std::array counts{"sub_emitter_frequency", "sub_emitter_amount_at_end",
                                "sub_emitter_amount_at_collision", "sub_emitter_amount_at_start"};
    const Object& from = parent.process();
    const auto mode = static_cast<std::size_t>(from.choice("sub_emitter_mode") - 1);
    Rule rule{events.at(mode), child.emitter.name};
    const bool in_flight = rule.event == Trigger::flight;
    (in_flight ? rule.rate : rule.count) =
        tidy(std::max(from.number(counts.at(mode), in_flight ? 4 : 1), 0.0));
    if (from.flag("sub_emitter_keep_velocity")) {
        rule.inherit_velocity = 1;
        Start& start = child.emitter.start;
        const Start still;
        std::tie(start.direction, start.spread, start.vertical_spread, start.speed,
                 start.velocity) = std::tie(still.direction, still.spread, still.vertical_spread,
                                            still.speed, still.velocity);
    }
    if (rule.event != Trigger::hit || has_module(parent.emitter, "collide"))
        parent.emitter.on.push_back(std::move(rule));
}

} // namespace motes::detail::godot
