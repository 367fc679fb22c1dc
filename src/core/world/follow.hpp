#pragma once

#include "core/world/worker.hpp"

namespace motes::detail {

/// Takes each `SpawnRequest::last_frame` out of a task's sorted part of the worker's queue, which
/// starts at `first`, and moves the followers of that parent to it.
void take_last_frames(Task& task, std::size_t first, Worker& worker);

} // namespace motes::detail
