#pragma once

#include "world/instance.hpp"

#include <algorithm>
#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace motes::detail {

/// The instances of one effect, and of any that is equal to it, in the order in which they were
/// played. One that has ended keeps its row, with no effect, until `close_gaps`.
class InstanceTable {
public:
    explicit InstanceTable(std::shared_ptr<const EffectProgram> effect)
        : effect_(std::move(effect)) {}
    InstanceTable(const InstanceTable&) = delete;
    InstanceTable& operator=(const InstanceTable&) = delete;
    ~InstanceTable() = default;

    [[nodiscard]] const std::shared_ptr<const EffectProgram>& effect() const { return effect_; }
    [[nodiscard]] std::span<InstanceState> rows() { return rows_; }
    [[nodiscard]] std::size_t playing() const { return playing_; }

    /// After this, `add` takes no memory for so many more rows. The rows may move.
    void reserve(std::size_t more);

    /// A row with the effect's parameters, and with emitters that have no seed and no schedule yet.
    InstanceState& add();

    /// Its lists have no blocks.
    void remove(InstanceState& instance);
    void clear() {
        rows_.clear();
        playing_ = 0;
    }

    /// Gives one row all that another has, its blocks too.
    void copy(const InstanceState& from, InstanceState& to);

    /// Whether more than one row in so many has ended.
    [[nodiscard]] bool has_gaps(std::size_t one_in) const {
        return (rows_.size() - playing_) * one_in > rows_.size();
    }

    /// Moves the rows together. It takes no memory.
    void close_gaps();

    /// Frees the memory of the rows that it does not have. The rows may move.
    void shrink();

private:
    void move_columns(std::size_t capacity);
    void link(std::size_t row);

    std::shared_ptr<const EffectProgram> effect_;
    std::vector<InstanceState> rows_;
    // These have a fixed number of items for each row, and for each that there is room for.
    std::vector<Motion> motions_;
    std::vector<EmitterState> emitters_;
    std::vector<float> parameters_;
    std::vector<Placed> colliders_;
    std::size_t playing_ = 0;
};

/// Calls `visit` with each run of instances that are of one table. No table has two runs.
template <class Visit>
void for_each_effect(std::span<InstanceState* const> instances, Visit visit) {
    for (auto first = instances.begin(), end = first; first != instances.end(); first = end) {
        const std::span rows = (*first)->table->rows();
        end = std::partition_point(first, instances.end(), [&](const InstanceState* instance) {
            return !std::less()(instance, &std::as_const(rows.front())) &&
                   !std::less()(&std::as_const(rows.back()), instance);
        });
        visit(std::span(first, end));
    }
}

} // namespace motes::detail
