#include "graphics/gpu/suitability.hpp"

#include "core/compile/scopes.hpp"
#include "core/effect/suggest.hpp"

#include <fmt/format.h>

namespace motes::detail {

Status check_suitability(const EmitterProgram& emitter, const Features& features) {
    const auto calling = [](const std::string& name) {
        return Error{fmt::format("it has the callback {}, which is C++ code", quote(name))};
    };
    if (!emitter.spawn_callbacks.empty()) return calling(emitter.spawn_callbacks.front());
    if (!emitter.lean.sync_points.empty()) {
        const std::optional<std::string>& callback = emitter.lean.sync_points.front().callback;
        return callback ? calling(*callback) : Error{"it has contacts between its particles"};
    }
    if (emitter.report.birth || emitter.report.death || emitter.reports_hits)
        return Error{"it reports events to the game"};
    if (emitter.style.type == DrawType::ribbon)
        return Error{"it is drawn as a ribbon, which joins its particles"};
    if (features.host_mesh) return Error{"it emits from a mesh of the game's"};
    const EmitterTraits& traits = emitter.source->traits;
    if (traits.spawns || traits.attachment == Attachment::spawn)
        return Error{"it belongs to an effect that a rule spawns"};
    if (traits.attachment == Attachment::parent) return Error{"its particles follow their parents"};
    if (emitter.style.type == DrawType::beam)
        return Error{"it is drawn as a beam, whose points the CPU lays out"};
    if (emitter.style.type == DrawType::light ||
        (emitter.head && emitter.head->type == DrawType::light))
        return Error{"it gives the game lights"};
    if (emitter.style.type == DrawType::trail && emitter.style.subdivisions > 1)
        return Error{"its trails have 'subdivisions', whose points the CPU lays out"};
    if (emitter.style.runs_out && !emitter.rules.empty())
        return Error{"it has rules, and trails that run out"};
    return {};
}

void keep_sub_emitters_with_parents(const EffectProgram& effect, std::span<Status> suitabilities) {
    for (bool is_settled = false; !std::exchange(is_settled, true);) {
        for (std::size_t parent = 0; parent < effect.emitters.size(); ++parent) {
            for (const RuleProgram& rule : effect.emitters[parent].rules) {
                const bool parent_can = static_cast<bool>(suitabilities[parent]);
                if (parent_can == static_cast<bool>(suitabilities[rule.children])) continue;
                const std::string& other =
                    effect.emitters[parent_can ? rule.children : parent].name;
                suitabilities[parent_can ? parent : rule.children] =
                    Error{fmt::format("its {} are in {}, which runs on the CPU",
                                      parent_can ? "children" : "parents", quote(other))};
                is_settled = false;
            }
        }
    }
}

bool has_parents(const EffectProgram& effect, std::size_t emitter) {
    return std::ranges::any_of(effect.emitters, [&](const EmitterProgram& parent) {
        return std::ranges::count(parent.rules, emitter, &RuleProgram::children) != 0;
    });
}

} // namespace motes::detail
