#pragma once

#include <chrono>
#include <future>

namespace motes::editor {

/// Whether a job on another thread has been started, and has its result.
template <class Future>
[[nodiscard]] bool is_ready(const Future& job) {
    return job.valid() && job.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

} // namespace motes::editor
