#pragma once

#include "core/compile/scopes.hpp"
#include "core/modules/module.hpp"

#include <functional>

namespace motes::detail {

/// For `Step::instance_scope`. Only the programs of emission are told the emitter's progress, so a
/// curve here stays at its start.
class StepScope final : public InstanceScope {
public:
    StepScope(Trace& trace, Real time, Real dt) : InstanceScope(trace, time, dt, integer(0)) {}

    Real curve_time() override { return 0.0F; }
};

[[nodiscard]] const ModuleType& type_of(const Module& module);

[[nodiscard]] bool has_modules(const Emitter& emitter, Stage stage);

/// Whether any emitter of its effect collides, for which a step may be taken in parts.
[[nodiscard]] bool takes_partial_steps(const EmitterSource& source);

/// Fills in the step's frames and its `home`.
void set_frames(Trace& trace, Step& step);

/// Visits the modules of a stage from the index `first` on, until it returns false. Their settings
/// see the step's particle, and `Step::module` is their index.
void visit_modules(Trace& trace, Step& step, Stage stage, std::size_t first,
                   const std::function<bool(const ModuleType&, const Settings&)>& visit);

void run_modules(Trace& trace, Step& step, Stage stage);

} // namespace motes::detail
