#pragma once

#include "core/memory/exceptions.hpp"
#include "core/program/call_scope.hpp"

#include <motes/jobs.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <new>
#include <utility>

namespace motes::detail {

/// Hands out pieces of work through the host's job system. Any worker may get any piece,
/// so a piece writes only what is its own, and the caller joins the results in order.
class JobRunner {
public:
    static constexpr std::size_t max_workers = 256;

    explicit JobRunner(Jobs jobs) : jobs_(std::move(jobs)) {}

    [[nodiscard]] std::size_t workers() const { return jobs_.run ? jobs_.threads : 1; }

    /// Enough pieces that a slow one keeps nobody waiting for long.
    [[nodiscard]] std::size_t max_pieces() const { return 8 * workers(); }

    /// Calls `work(worker, piece)` for each piece. No two calls with one worker run at once. Each
    /// starts on a share of its own, which it has had in its cache before, and then helps the
    /// others.
    template <class Work>
    void run(std::size_t pieces, Work work) const {
        const std::size_t shares = std::min(workers(), pieces);
        std::array<std::atomic<std::uint32_t>, max_workers> taken{};
        std::atomic<bool> lacks_memory = false;
        const HeapScope suspended(
            nullptr); // A job system of fibers may come back on another thread.
        const auto task = [&](std::size_t worker) {
            const CallScope call(suspended.outer());
            const bool fits = fits_in_memory([&] {
                for (std::size_t turn = 0; turn < shares; ++turn) {
                    const std::size_t share = (worker + turn) % shares;
                    const std::size_t first = pieces * share / shares;
                    const std::size_t count = pieces * (share + 1) / shares - first;
                    for (std::size_t i = taken[share]++; i < count; i = taken[share]++)
                        work(worker, first + i);
                }
            });
            if (!fits) lacks_memory = true;
        };
        if (pieces != 0) jobs_.run(shares, std::cref(task));
        if (lacks_memory) throw_or_abort(std::bad_alloc());
    }

private:
    Jobs jobs_;
};

/// The indices from `first` up to `end`.
struct Range {
    std::size_t first = 0;
    std::size_t end = 0;

    [[nodiscard]] std::size_t size() const { return end - first; }
};

/// A range in at most so many pieces, each but the last of one size: a multiple of `grain`.
class Pieces {
public:
    Pieces(Range whole, std::size_t most, std::size_t grain = 1)
        : whole_(whole), size_((whole.size() / (most * grain) + 1) * grain) {}

    [[nodiscard]] std::size_t count() const { return (whole_.size() + size_ - 1) / size_; }

    [[nodiscard]] Range operator[](std::size_t index) const {
        const std::size_t first = whole_.first + index * size_;
        return {first, std::min(first + size_, whole_.end)};
    }

private:
    Range whole_;
    std::size_t size_;
};

} // namespace motes::detail
