#pragma once

#include "core/world/instance.hpp"

#include <utility>

namespace motes::detail {

/// Removes rows from any emitters: each emitter's in one run, from its last to its first.
///
/// The last particle fills a hole. Where the picture shows their order, the old close up toward the
/// young instead: it is mostly the old that die, so few rows move.
class Compaction {
public:
    /// It adds the deaths to each emitter's counts, and to these.
    Compaction(FreeBlocks& freed, Counts& counts) : freed_(freed), counts_(counts) {}

    /// The rows before it stay where they are.
    void remove(EmitterState& emitter, std::size_t row, bool is_finite = true) {
        if (emitter_ != &emitter) finish();
        emitter_ = &emitter;
        ParticleList& list = emitter.list;
        if (emitter.program->keeps_order) {
            close_up(row + 1);
            last_hole_ = row;
        } else {
            list[list.size() - 1].copy_to(list[row], list.columns());
            list.drop_back(1);
        }
        ++change_.died;
        change_.non_finite += is_finite ? 0 : 1;
    }

    void finish() {
        if (emitter_ == nullptr) return;
        if (emitter_->program->keeps_order) {
            close_up(0);
            emitter_->list.drop_front(change_.died, freed_);
        }
        emitter_->list.release_spare(freed_);
        accumulate(std::exchange(emitter_, nullptr)->counts, change_);
        accumulate(counts_, std::exchange(change_, {}));
    }

private:
    void close_up(std::size_t first) {
        if (change_.died == 0) return;
        const ParticleRows rows = emitter_->list.rows();
        copy_rows(rows.part(first, last_hole_ - first),
                  rows.part(first + change_.died, last_hole_ - first), emitter_->list.columns());
    }

    FreeBlocks& freed_;
    Counts& counts_;
    EmitterState* emitter_ = nullptr;
    Counts change_;
    std::size_t last_hole_ = 0;
};

} // namespace motes::detail
