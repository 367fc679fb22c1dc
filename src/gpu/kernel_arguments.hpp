#pragma once

#include "gpu/layout.hpp"
#include "world/instance.hpp"
#include "world/machine.hpp"

namespace motes::detail {

/// What every kernel of an emitter is told of the span and the view that the machine has entered.
[[nodiscard]] KernelArguments arguments_for(const InstanceState& instance,
                                            const EmitterState& emitter, Machine& machine);

} // namespace motes::detail
