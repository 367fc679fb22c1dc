#pragma once

#include "model/background.hpp"

#include <future>
#include <mutex>
#include <utility>

namespace motes::editor {

/// Runs the baker's jobs, one at a time, away from the window's thread: each takes its thread's
/// OpenGL context. It must outlive them.
class ExportWorker {
public:
    /// The future waits for the job as it ends.
    template <class Job>
    auto start(Job job) {
        return std::async(std::launch::async, [this, job = std::move(job)] {
            const std::scoped_lock lock(in_use_);
            return job();
        });
    }

private:
    std::mutex in_use_;
};

} // namespace motes::editor
