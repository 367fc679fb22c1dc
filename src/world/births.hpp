#pragma once

#include "compile/inputs.hpp"
#include "program/interpreter.hpp"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace motes::detail {

/// Births at even intervals. Times are in steps from the start of the span.
struct BirthRun {
    double first = 0;
    double interval = 0;
    std::uint64_t count = 0;
    double cycle_start = 0;
    double progress_per_step = 0; ///< The share of the cycle's duration.
};

/// The births that one emitter is asked for in a span, handed out in order of time.
class BirthQueue {
public:
    /// Empties it, for a span of this many steps.
    void open(double span);
    void add(const BirthRun& run);

    [[nodiscard]] std::uint64_t size() const { return size_; }

    /// Writes the next `count`, at most a chunk, to the arrays of `Bank::birth`, but for their ids.
    void take(std::size_t count, float* arrays);

    /// Takes as many of the next as come from one run, but at least one and at most `most`.
    BirthRun take_run(std::uint64_t most);

private:
    struct Pending {
        BirthRun run;
        std::uint64_t taken;
        std::size_t order; ///< Settles ties.

        [[nodiscard]] double next() const {
            return run.first + static_cast<double>(taken) * run.interval;
        }

        /// The heap's top is the earliest.
        bool operator<(const Pending& other) const {
            return next() != other.next() ? next() > other.next() : order > other.order;
        }
    };

    std::vector<Pending> heap_;
    std::uint64_t size_ = 0;
    double span_ = 0;
};

} // namespace motes::detail
