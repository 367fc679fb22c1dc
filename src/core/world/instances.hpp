#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <span>
#include <unordered_map>
#include <utility>

#include "core/memory/array.hpp"
#include "core/world/instance.hpp"
#include "core/world/profiling.hpp"

namespace motes::detail {

/// The instances of one effect, and of any that is equal to it, in the order in which they were
/// played. One that has ended keeps its row, with no effect, until `close_gaps`.
class InstanceTable {
public:
    explicit InstanceTable(std::shared_ptr<const EffectProgram> effect);
    InstanceTable(const InstanceTable&) = delete;
    InstanceTable& operator=(const InstanceTable&) = delete;
    ~InstanceTable() = default;

    [[nodiscard]] const std::shared_ptr<const EffectProgram>& effect() const { return effect_; }
    [[nodiscard]] std::span<InstanceState> rows() { return rows_; }
    [[nodiscard]] std::size_t playing() const { return playing_; }

    [[nodiscard]] std::optional<std::size_t> find_parameter(ParameterId id) const {
        const auto found = std::ranges::find(parameter_ids_, id);
        if (found == parameter_ids_.end()) return std::nullopt;
        return found - parameter_ids_.begin();
    }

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

    EffectTimes times;

private:
    void move_columns(std::size_t capacity);
    void link(std::size_t row);

    std::shared_ptr<const EffectProgram> effect_;
    Array<ParameterId> parameter_ids_;
    Array<InstanceState> rows_;
    // These have a fixed number of items for each row, and for each that there is room for.
    Array<Motion> motions_;
    Array<EmitterState> emitters_;
    Array<float> parameters_;
    Array<Placed> colliders_;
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

/// A world's instances, in a table for each effect, and the handles that name them. To add, find or
/// remove one takes constant time.
///
/// Instances are stepped and drawn table by table. A table comes last when it gets its first one.
class Instances {
public:
    using Tables = std::list<InstanceTable, HeapAllocator<InstanceTable>>;

    /// `world` is as `Instance::world`.
    explicit Instances(std::uint64_t world) : world_(world) {}

    /// After this, `add` and `move` take no memory for so many instances. The table's rows may
    /// move.
    InstanceTable& reserve(const std::shared_ptr<const EffectProgram>& effect, std::size_t count);

    /// A new row with a new handle.
    InstanceState& add(InstanceTable& table);

    /// Undoes the `add` that has just given this instance.
    void take_back(InstanceState& instance);

    /// Makes its handle stale. Its lists have no blocks. It takes no memory, and no row moves.
    void remove(InstanceState& instance);

    /// Gives its handle to a row that `InstanceTable::add` has made, and removes its own.
    void move(InstanceState& from, InstanceState& to);

    /// Null for a stale handle, and for another world's.
    [[nodiscard]] InstanceState* find(Instance handle) const;

    /// Null if no instance of the effect is playing.
    [[nodiscard]] InstanceTable* find(const EffectProgram& effect) const;

    /// Those that have instances.
    [[nodiscard]] Tables& tables() { return playing_; }
    [[nodiscard]] std::size_t size() const { return size_; }

    /// Calls `visit` with each instance that is playing, in order.
    template <class Visit>
    void for_each(Visit visit) {
        for (InstanceTable& table : playing_) {
            for (InstanceState& instance : table.rows()) {
                if (instance.effect != nullptr) visit(instance);
            }
        }
    }

    /// Calls `visit` with each table, the empty ones too.
    void for_each_table(auto visit) {
        for (Tables* tables : {&playing_, &empty_}) std::ranges::for_each(*tables, visit);
    }

    /// Closes the gaps of tables that have many. Rows may move. It takes no memory.
    void close_gaps();

    /// Frees the empty tables of effects that nothing has but those tables, here and in `other`.
    void forget_unused_effects(Instances& other);

    /// Frees all the memory that it does not need now. Rows may move.
    void shrink();

    /// What decides the handles that there are, and those to come.
    struct Handles {
        Array<std::uint32_t> generations{}; ///< By slot.
        Array<std::uint32_t> free{};        ///< Slots. The last is used first.
    };

    [[nodiscard]] static std::uint32_t slot_of(Instance handle) {
        return static_cast<std::uint32_t>(handle.id);
    }

    [[nodiscard]] const Handles& handles() const { return handles_; }

    /// Removes all instances, whose lists have no blocks. It takes no memory.
    void clear();

    /// Gives an empty one the handles of a snapshot. `restore` then fills the slots that are taken.
    void reset(const Handles& handles);
    InstanceState& restore(InstanceTable& table, std::uint32_t slot);

private:
    using Place = Tables::iterator;

    struct Slot {
        InstanceTable* table = nullptr; ///< Null if it is free.
        std::uint32_t row = 0;
    };

    InstanceState& fill(std::uint32_t slot, InstanceState& row);
    void remove_row(InstanceState& instance);
    void close_gaps(InstanceTable& table);

    std::uint64_t world_;
    bool is_restored_ = false; ///< Handles may then be from the world that was saved.
    Tables playing_;
    Tables empty_; ///< They keep their memory for the effect's next instances.
    std::unordered_map<std::uint64_t, Place, std::hash<std::uint64_t>, std::equal_to<>,
                       HeapAllocator<std::pair<const std::uint64_t, Place>>>
        by_identity_;
    Array<Slot> slots_;
    Handles handles_;
    std::size_t size_ = 0;
};

} // namespace motes::detail
