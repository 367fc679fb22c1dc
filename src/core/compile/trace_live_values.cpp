#include "core/compile/trace_live_values.hpp"

#include "core/compile/inputs.hpp"
#include "core/compile/trace_modules.hpp"
#include "core/program/names_read.hpp"

#include <algorithm>
#include <set>

namespace motes::detail {
namespace {

using Names = std::set<std::string_view>;

/// The attribute that a `set` changes, or a part of.
std::string_view target_of(const Module& set) {
    const std::string_view text = find_value(set.settings, "attribute")->text;
    return text.substr(0, text.find('.'));
}

bool is_set(const Module& module) {
    return module.enabled && module.type == "set";
}

/// The attributes whose `set` modules read a parameter, and nothing that a step carries on.
Names find_live_attributes(const EmitterSource& source) {
    const Emitter& emitter = source.emitter;
    Names carried{"position", "velocity", "speed", "rotation", "dt"};
    Names excluded{"velocity", "life", "spin"};
    if (has_modules(emitter, Stage::collide) || has_modules(emitter, Stage::displace))
        excluded.insert("position");
    for (const Module& module : emitter.update) {
        if (is_set(module)) carried.insert(target_of(module));
        if (module.enabled && module.type == "callback") return {};
    }
    Names live;
    for (const Module& module : emitter.update) {
        if (!is_set(module)) continue;
        const std::string_view target = target_of(module);
        for (const std::string_view name : names_read(*find_value(module.settings, "value"))) {
            const bool is_fresh = live.contains(name) && !excluded.contains(name) && name != target;
            if (is_fresh || source.has_parameter(name)) {
                live.insert(target);
            } else if (carried.contains(name)) {
                excluded.insert(target);
            }
        }
    }
    std::erase_if(live, [&](std::string_view name) { return excluded.contains(name); });
    return live;
}

} // namespace

// A step sets a value as it begins and then moves on, so a particle shows that of a step ago.
void show_live_values(Trace& trace, ParticleState& particle) {
    const Names live = find_live_attributes(trace.source());
    if (live.empty()) return;
    const Real age = particle.slots[slot::age];
    const Real steps = min(age, 1.0F);
    const Real since = steps * trace.input(input::step_seconds);
    Step step{.particle = particle,
              .time = trace.input(input::time) - since,
              .dt = trace.input(input::step_seconds)};
    std::vector<Real>& slots = step.particle.slots;
    slots[slot::age] = age - steps;
    set_frames(trace, step);
    visit_modules(trace, step, Stage::change, 0,
                  [&](const ModuleType& type, const Settings& given) {
                      const Module& module = trace.source().emitter.update[step.module];
                      if (is_set(module) && live.contains(target_of(module)))
                          type.body(step, given);
                      return true;
                  });
    const auto move_on = [&](std::size_t index, std::size_t rate) {
        if (!slots[index].same_as(particle.slots[index]))
            slots[index] = multiply_add(slots[rate], since, slots[index]);
    };
    for (std::size_t i = 0; i < 3; ++i) move_on(slot::position + i, slot::velocity + i);
    move_on(slot::rotation, slot::spin);
    slots[slot::age] = age;
    particle = std::move(step.particle);
}

} // namespace motes::detail
