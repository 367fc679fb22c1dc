#pragma once

#include "world/instance.hpp"

#include <cstddef>
#include <utility>

namespace motes::detail {

/// Removes rows from one emitter, from the last to the first.
///
/// The last particle fills a hole. Where the picture shows their order, the old close up toward the
/// young instead: it is mostly the old that die, so few rows move.
class Compaction {
public:
    Compaction() = default;
    explicit Compaction(EmitterState& emitter)
        : list_(&emitter.list), keeps_order_(emitter.program->keeps_order) {}

    /// The rows before it stay where they are.
    void remove(std::size_t row) {
        if (keeps_order_) {
            close_up(row + 1);
            last_hole_ = row;
            ++gap_;
        } else {
            (*list_)[list_->size() - 1].copy_to((*list_)[row], list_->columns());
            list_->drop_back(1);
        }
    }

    /// `to` takes the blocks that are left over: see `ParticleList`.
    template <class To>
    void finish(To& to) {
        if (gap_ != 0) {
            close_up(0);
            list_->drop_front(std::exchange(gap_, 0), to);
        }
        list_->release_spare(to);
    }

private:
    void close_up(std::size_t first) {
        if (gap_ == 0) return;
        const std::size_t count = last_hole_ - first;
        copy_rows(list_->rows().part(first, count), list_->rows().part(first + gap_, count),
                  list_->columns());
    }

    ParticleList* list_ = nullptr;
    bool keeps_order_ = false;
    std::size_t gap_ = 0;
    std::size_t last_hole_ = 0;
};

} // namespace motes::detail
