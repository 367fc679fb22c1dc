#pragma once

#include "graphics/bake/pre_simulation.hpp"

#include <motes/bake.hpp>

namespace motes::bake {

/// Tells the caller of a job's progress, and remembers if it has cancelled.
class Reporter {
public:
    explicit Reporter(OnProgress on_progress) : on_progress_(std::move(on_progress)) {}

    /// Fails once the job is cancelled.
    Status report(Progress progress) {
        progress_ = progress;
        return check();
    }

    /// Reports the same progress again.
    Status check() {
        if (is_running()) return {};
        return Error{"the bake was interrupted, and no file was changed"};
    }

    /// Valid while the reporter is.
    [[nodiscard]] ShouldContinue should_continue() {
        return [this] { return is_running(); };
    }

private:
    bool is_running() {
        cancelled_ = cancelled_ || (on_progress_ && !on_progress_(progress_));
        return !cancelled_;
    }

    OnProgress on_progress_;
    Progress progress_;
    bool cancelled_ = false;
};

} // namespace motes::bake
