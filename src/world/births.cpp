#include "world/births.hpp"

#include <algorithm>

namespace motes::detail {

void BirthQueue::open(double span) {
    heap_.clear();
    size_ = 0;
    span_ = span;
}

void BirthQueue::add(const BirthRun& run) {
    if (run.count == 0) return;
    heap_.push_back({run, 0, heap_.size()});
    std::push_heap(heap_.begin(), heap_.end());
    size_ += run.count;
}

void BirthQueue::take(std::size_t count, float* arrays) {
    float* rest = arrays + birth::rest * Interpreter::chunk_stride;
    float* along = arrays + birth::along * Interpreter::chunk_stride;
    float* progress = arrays + birth::progress * Interpreter::chunk_stride;
    const double per_span = span_ > 0 ? 1 / span_ : 0;
    size_ -= count;
    for (std::size_t i = 0; i < count;) {
        std::pop_heap(heap_.begin(), heap_.end());
        Pending earliest = heap_.back();
        heap_.pop_back();
        const BirthRun& run = earliest.run;
        do {
            const double time = std::clamp(earliest.next(), 0.0, span_);
            rest[i] = static_cast<float>(span_ - time);
            along[i] = static_cast<float>(1 - (span_ - time) * per_span);
            progress[i] = static_cast<float>((time - run.cycle_start) * run.progress_per_step);
            ++i;
            ++earliest.taken;
        } while (i < count && earliest.taken < run.count &&
                 (heap_.empty() || heap_.front() < earliest));
        if (earliest.taken == run.count) continue;
        heap_.push_back(earliest);
        std::push_heap(heap_.begin(), heap_.end());
    }
}

BirthRun BirthQueue::take_run(std::uint64_t most) {
    std::pop_heap(heap_.begin(), heap_.end());
    Pending earliest = heap_.back();
    heap_.pop_back();
    BirthRun taken = earliest.run;
    taken.first = earliest.next();
    taken.count = 1;
    for (std::uint64_t high = std::min(most, earliest.run.count - earliest.taken);
         taken.count < high;) {
        const std::uint64_t middle = high - (high - taken.count) / 2;
        const Pending last{earliest.run, earliest.taken + middle - 1, earliest.order};
        if (heap_.empty() || heap_.front() < last) {
            taken.count = middle;
        } else {
            high = middle - 1;
        }
    }
    size_ -= taken.count;
    earliest.taken += taken.count;
    if (earliest.taken < earliest.run.count) {
        heap_.push_back(earliest);
        std::push_heap(heap_.begin(), heap_.end());
    }
    return taken;
}

} // namespace motes::detail
