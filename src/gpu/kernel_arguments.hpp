#pragma once

#include "gpu/layout.hpp"
#include "world/execution_context.hpp"
#include "world/instance.hpp"

namespace motes::detail {

/// What every kernel of an emitter is told of its instance's span, and of the view.
[[nodiscard]] KernelArguments arguments_for(const InstanceState& instance,
                                            const EmitterState& emitter, const StepContext& step);

} // namespace motes::detail
