#pragma once

#include <algorithm>
#include <chrono>
#include <thread>

namespace motes::scene {

/// Measures real time from one call to the next.
class Stopwatch {
public:
    /// The seconds since the last call, or since the stopwatch was made.
    double lap() {
        const auto last = start_;
        start_ = std::chrono::steady_clock::now();
        return std::chrono::duration<double>(start_ - last).count();
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Holds a loop to a frame rate, for displays that do not.
class FrameLimiter {
public:
    /// Sleeps until the next frame is due. Late frames are not made up for.
    void wait(double frames_per_second) {
        const auto period = std::chrono::duration_cast<std::chrono::steady_clock::duration>(
            std::chrono::duration<double>(1 / frames_per_second));
        due_ = std::max(due_ + period, std::chrono::steady_clock::now());
        std::this_thread::sleep_until(due_);
    }

private:
    std::chrono::steady_clock::time_point due_ = std::chrono::steady_clock::now();
};

} // namespace motes::scene
