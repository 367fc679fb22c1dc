#include "core/compile/trace_modules.hpp"

#include "core/program/hashing.hpp"
#include "core/program/names_read.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace motes::detail {

namespace {

/// Whether it compares the particle's place in the world with a parameter, as a homing force does.
bool aims_at_world(const EmitterSource& source, const Module& module) {
    const bool differs = source.features.mirrored || source.features.scales_forces;
    return differs && !source.local() &&
           std::ranges::any_of(module.settings, [](const NamedValue& setting) {
               return setting.name != "attribute" && reads_name(setting.value, "position");
           });
}

/// Along the instance's own axes, without turning anything.
Frame scaling_of_instance(Trace& trace) {
    Frame frame = trace.instance_stretch();
    frame.scale = frame.scale * trace.raw_input(input::pose + pose_size - 1);
    for (Stretch& stretch : frame.stretches) stretch.axes = trace.pose(Level::root).rotation;
    return frame;
}

/// A follower's pace grows with its parent, or one that starts from nothing would be flung away.
Frame space_for_forces(Trace& trace) {
    Frame frame = trace.pose();
    if (trace.source().traits.attachment == Attachment::parent) {
        frame.scale =
            scaling_of_instance(trace).scale * trace.own_frame(trace.input(input::time)).scale;
    }
    return frame;
}

} // namespace

const ModuleType& type_of(const Module& module) {
    const ModuleType& named = **std::ranges::find(
        module_types(), module.type, [](const ModuleType* type) { return type->kind.name; });
    const ModuleType* variant = named.variant != nullptr ? named.variant(module.settings) : nullptr;
    return variant != nullptr ? *variant : named;
}

bool has_modules(const Emitter& emitter, Stage stage) {
    return std::ranges::any_of(emitter.update, [&](const Module& each) {
        return each.enabled && type_of(each).stage == stage;
    });
}

bool takes_partial_steps(const EmitterSource& source) {
    return std::ranges::any_of(source.effect.expanded.emitters, [](const Emitter& emitter) {
        return has_modules(emitter, Stage::collide);
    });
}

void set_frames(Trace& trace, Step& step) {
    const EmitterSource& source = trace.source();
    const Frame pose = trace.pose();
    step.birth = frame_of(std::span(step.particle.slots).subspan(slot::birth_pose));
    step.world.origin = trace.input_vector(input::shift);
    if (source.features.mirrored) step.world.stretches = {{{trace.handedness(), 1.0F, 1.0F}}};
    step.authored = trace.authored();
    if (source.features.scales_forces) step.axes = scaling_of_instance(trace);
    if (source.local()) {
        step.world = pose.inverse() * step.world;
        step.axes = space_for_forces(trace).inverse() * step.axes;
    } else {
        step.instance = pose;
        step.birth.stretches = pose.stretches;
        step.home = trace.input_vector(input::home);
    }
}

void visit_modules(Trace& trace, Step& step, Stage stage, std::size_t first,
                   const std::function<bool(const ModuleType&, const Settings&)>& visit) {
    const EmitterSource& source = trace.source();
    ParticleScope scope(trace, step.particle, step.time, step.dt);
    std::map<std::string_view, std::uint64_t> seen;
    for (std::size_t i = 0; i < source.emitter.update.size(); ++i) {
        const Module& module = source.emitter.update[i];
        const ModuleType& type = type_of(module);
        if (type.stage != stage) continue;
        const std::uint64_t alike_before = seen[module.type]++;
        if (i < first || !module.enabled) continue;
        scope.set_aims_at_world(aims_at_world(source, module));
        const Place place{fmt::format("{}.update[{}]", source.place.path, i),
                          combine(combine(source.place.salt, module.type), alike_before)};
        constexpr std::size_t terms_of_a_body = 4;
        step.module = i;
        const RowTable table = type.tabulate != nullptr ? source.module_tables[i] : RowTable{};
        if (!trace.spend(place, terms_of_a_body) ||
            !visit(type, Settings(module.settings, place, scope, table, source.effect.tables)))
            return;
    }
}

void run_modules(Trace& trace, Step& step, Stage stage) {
    visit_modules(trace, step, stage, 0, [&](const ModuleType& type, const Settings& settings) {
        if (type.body != nullptr) type.body(step, settings);
        return true;
    });
}

} // namespace motes::detail
