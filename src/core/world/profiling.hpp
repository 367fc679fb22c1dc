#pragma once

#include <motes/profiler.hpp>

#include <atomic>
#include <chrono>
#include <cstdint>

namespace motes::detail {

/// While it lives, the host's profiler has a zone open.
class Zone {
public:
    Zone(const Profiler& profiler, const char* name, const char* effect = "")
        : profiler_(profiler) {
        if (profiler.begin != nullptr) profiler.begin(profiler.user, name, effect);
    }
    Zone(const Zone&) = delete;
    Zone& operator=(const Zone&) = delete;
    ~Zone() {
        if (profiler_.end != nullptr) profiler_.end(profiler_.user);
    }

private:
    const Profiler& profiler_;
};

/// The time that an effect's tasks have taken, in nanoseconds. Threads add to it at once.
struct EffectTimes {
    std::atomic<std::int64_t> step = 0;
    std::atomic<std::int64_t> draw = 0;
};

/// Adds its own lifetime to a sum, unless that is null.
class Timer {
public:
    explicit Timer(std::atomic<std::int64_t>* sum)
        : sum_(sum), start_(sum != nullptr ? Clock::now() : Clock::time_point()) {}
    Timer(const Timer&) = delete;
    Timer& operator=(const Timer&) = delete;
    ~Timer() {
        if (sum_ != nullptr) *sum_ += std::chrono::nanoseconds(Clock::now() - start_).count();
    }

private:
    using Clock = std::chrono::steady_clock;

    std::atomic<std::int64_t>* sum_;
    Clock::time_point start_;
};

} // namespace motes::detail
