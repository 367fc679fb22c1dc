#pragma once

#include "core/compile/style.hpp"
#include "core/draw/extrapolation.hpp"
#include "core/memory/array.hpp"

#include <motes/draw_list.hpp>

// Until a list is batched, each record's extras follow it, so that sorting moves both as one.
namespace motes::detail {

/// Writes the records of the chunk that has just run to their places, each with its extras.
/// `plain` has them without, in the chunk's order, and the extras are the results from `first` on.
void join_extras(const Style& style, const Chunk& chunk, const ExecutionContext& context,
                 std::size_t first, const float* plain, float* records);

/// Leaves the batch's records at the start of their memory, and their extras after the last.
void split_extras(const Style& style, Batch& batch, AlignedFloats& scratch);

} // namespace motes::detail
