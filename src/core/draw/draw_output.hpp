#pragma once

#include "core/compile/effect_program.hpp"
#include "core/draw/batcher.hpp"

namespace motes::detail {

/// What a `DrawStorage` holds: a draw list, and all that it points to.
struct DrawOutput {
    DrawList list{};
    std::size_t bytes = 0; ///< Of its records.
    Batcher batcher;
    AlignedFloats records;
    AlignedFloats vertices; ///< Of the strips that are not sorted by depth.
    Array<std::shared_ptr<const EffectProgram>> effects; ///< They own the batches' styles.
};

} // namespace motes::detail
