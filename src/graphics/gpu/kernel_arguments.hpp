#pragma once

#include "core/world/execution_context.hpp"
#include "core/world/instance.hpp"
#include "graphics/gpu/layout.hpp"

namespace motes::detail {

/// What every kernel of an emitter is told of its instance's span, and of the view.
[[nodiscard]] KernelArguments arguments_for(const InstanceState& instance,
                                            const EmitterState& emitter, const StepContext& step);

} // namespace motes::detail
