#pragma once

#include "program/float_mode.hpp"

#include <motes/jobs.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <new>
#include <utility>

namespace motes::detail {

/// Hands out pieces of work through the host's job system. Which worker gets which piece is left to
/// chance, so a piece writes only what is its own, and the caller joins the results in order.
class JobRunner {
public:
    explicit JobRunner(Jobs jobs) : jobs_(std::move(jobs)) {}

    [[nodiscard]] std::size_t workers() const { return jobs_.run ? jobs_.threads : 1; }

    /// Enough pieces that a slow one keeps nobody waiting for long.
    [[nodiscard]] std::size_t most_pieces() const { return 8 * workers(); }

    /// Calls `work(worker, piece)` for each piece. No two calls with one worker run at once.
    template <class Work>
    void run(std::size_t pieces, Work work) const {
        std::atomic<std::size_t> next = 0;
        std::atomic<bool> lacks_memory = false;
        const auto task = [&](std::size_t worker) {
            const StandardFloatMode mode;
            try {
                for (std::size_t piece = next++; piece < pieces; piece = next++)
                    work(worker, piece);
            } catch (const std::bad_alloc&) {
                lacks_memory = true;
            }
        };
        if (pieces != 0) jobs_.run(std::min(workers(), pieces), std::cref(task));
        if (lacks_memory) throw std::bad_alloc();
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
