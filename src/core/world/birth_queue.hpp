#pragma once

#include "core/memory/array.hpp"

#include <cstddef>
#include <cstdint>
#include <span>

namespace motes::detail {

/// Births at even intervals. Times are in steps from the start of the span.
struct BirthRun {
    double first = 0;
    double interval = 0;
    std::uint64_t count = 0;
    double cycle_start = 0;
    double progress_per_step = 0; ///< The share of the cycle's duration.

    /// As `birth::burst_size`.
    [[nodiscard]] float burst_size() const { return interval == 0 ? static_cast<float>(count) : 0; }
};

/// The births that one emitter is asked for in a span, handed out in order of time.
class BirthQueue {
public:
    /// There is a run at least, and none is empty. They outlive its use.
    void open(std::span<const BirthRun> runs, double span);

    /// Writes the next `count` to the arrays of `Bank::birth`, but for their ids.
    void take(std::size_t count, float* arrays);

    /// As `take`, and also writes their places in their bursts.
    void take_numbered(std::size_t count, float* arrays);

protected:
    struct Pending {
        const BirthRun* run = nullptr; ///< The earlier in their list wins a tie.
        std::uint64_t taken = 0;

        [[nodiscard]] double next() const {
            return run->first +
                   static_cast<double>(static_cast<std::int64_t>(taken)) * run->interval;
        }

        /// The heap's top is the earliest.
        bool operator<(const Pending& other) const {
            return next() != other.next() ? next() > other.next() : run > other.run;
        }
    };

    /// Makes `earliest_` so.
    void settle();

    Pending earliest_;
    Array<Pending> others_; ///< A heap.
    double span_ = 0;
};

} // namespace motes::detail
