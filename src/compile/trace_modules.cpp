#include "compile/trace_modules.hpp"

#include "program/hashing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace motes::detail {

const ModuleType& type_of(const Module& module) {
    const ModuleType& named = **std::ranges::find(
        module_types(), module.type, [](const ModuleType* type) { return type->kind.name; });
    const ModuleType* variant = named.variant != nullptr ? named.variant(module.settings) : nullptr;
    return variant != nullptr ? *variant : named;
}

bool has_modules(const Emitter& emitter, Stage stage) {
    return std::ranges::any_of(emitter.update,
                               [&](const Module& each) { return type_of(each).stage == stage; });
}

bool takes_partial_steps(const EmitterSource& source) {
    return std::ranges::any_of(source.effect.source.emitters, [](const Emitter& emitter) {
        return has_modules(emitter, Stage::collide);
    });
}

void set_frames(Trace& trace, Step& step) {
    const Frame pose = frame_of(trace.input_pose(input::pose));
    const Vector shift = trace.input_vector(input::shift);
    step.birth = frame_of(std::span(step.particle.slots).subspan(slot::birth_pose));
    if (trace.source().local()) {
        step.world = pose.inverse();
        step.world.origin = step.world.point(shift);
    } else {
        step.instance = pose;
        step.world.origin = shift;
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
        if (i < first) continue;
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
