#pragma once

#include "world/execution_context.hpp"

#include <motes/callback.hpp>

#include <string_view>
#include <vector>

namespace motes::detail {

/// The dense copies of particles that a callback is given.
struct CallbackArrays {
    std::vector<float> columns;
    std::vector<std::uint64_t> ids;
    std::vector<std::uint64_t> user_data;
    std::vector<AttributeSpan> attributes;
};

/// Hands each instance's rows of a chunk to the host's callback of this name, if there is one.
void run_callback(std::string_view name, const Chunk& chunk, const StepContext& step,
                  CallbackArrays& arrays);

} // namespace motes::detail
