#include "core/world/birth_queue.hpp"

#include "core/compile/inputs.hpp"
#include "core/program/program.hpp"

#include <algorithm>
#include <utility>

namespace motes::detail {

void BirthQueue::open(std::span<const BirthRun> runs, double span) {
    span_ = span;
    earliest_ = {runs.data()};
    others_.clear();
    for (const BirthRun& run : runs.subspan(1)) {
        others_.push_back({&run});
        std::push_heap(others_.begin(), others_.end());
    }
}

void BirthQueue::settle() {
    const bool is_spent = earliest_.taken == earliest_.run->count;
    if (!is_spent && others_.front() < earliest_) return;
    std::pop_heap(others_.begin(), others_.end());
    std::swap(earliest_, others_.back());
    is_spent ? others_.pop_back() : std::push_heap(others_.begin(), others_.end());
}

void BirthQueue::take(std::size_t count, float* arrays) {
    float* rest = arrays + birth::rest * chunk_stride;
    float* along = arrays + birth::along * chunk_stride;
    float* progress = arrays + birth::progress * chunk_stride;
    const double span = span_;
    const double per_span = span > 0 ? 1 / span : 0;
    for (std::size_t i = 0; i < count; ++i, ++earliest_.taken) {
        if (!others_.empty()) settle();
        const BirthRun& run = *earliest_.run;
        const double time = std::clamp(earliest_.next(), 0.0, span);
        rest[i] = static_cast<float>(span - time);
        along[i] = static_cast<float>(1 - (span - time) * per_span);
        progress[i] = static_cast<float>((time - run.cycle_start) * run.progress_per_step);
    }
}

void BirthQueue::take_numbered(std::size_t count, float* arrays) {
    for (const float* end = arrays + count; arrays != end; ++arrays) {
        take(1, arrays);
        arrays[birth::burst_index * chunk_stride] = static_cast<float>(earliest_.taken - 1);
        arrays[birth::burst_size * chunk_stride] = earliest_.run->burst_size();
    }
}

} // namespace motes::detail
