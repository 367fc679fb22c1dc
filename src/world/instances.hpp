#pragma once

#include "world/instance_table.hpp"

#include <cstdint>
#include <list>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

namespace motes::detail {

/// A world's instances, in a table for each effect, and the handles that name them. To add, find or
/// remove one takes constant time.
///
/// Instances are stepped and drawn table by table. A table comes last when it gets its first one.
class Instances {
public:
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
    [[nodiscard]] std::list<InstanceTable>& tables() { return playing_; }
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

    /// Closes the gaps of tables that have many. Rows may move. It takes no memory.
    void close_gaps();

    /// Frees the empty tables of effects that nothing has but those tables, here and in `other`.
    void forget_unused_effects(Instances& other);

    /// Frees all the memory that it does not need now. Rows may move.
    void shrink();

    /// What decides the handles that there are, and those to come.
    struct Handles {
        std::vector<std::uint32_t> generations{}; ///< By slot.
        std::vector<std::uint32_t> free{};        ///< Slots. The last is used first.
    };

    [[nodiscard]] static std::uint32_t slot_of(Instance handle) {
        return static_cast<std::uint32_t>(handle.id);
    }

    void copy_handles(Handles& to) const;

    /// Removes all instances, whose lists have no blocks. It takes no memory.
    void clear();

    /// Gives an empty one the handles of a snapshot. `restore` then fills the slots that are taken.
    void reset(const Handles& handles);
    InstanceState& restore(InstanceTable& table, std::uint32_t slot);

private:
    using Place = std::list<InstanceTable>::iterator;

    struct Slot {
        InstanceState* instance = nullptr;
        std::uint32_t generation = 0;
    };

    InstanceState& fill(std::uint32_t slot, InstanceState& row);
    void remove_row(InstanceState& instance);
    void reserve_rows(InstanceTable& table, std::size_t count);
    void relink(InstanceTable& table);

    std::uint64_t world_;
    bool is_restored_ = false; ///< Handles may then be from the world that was saved.
    std::list<InstanceTable> playing_;
    std::list<InstanceTable> empty_; ///< They keep their memory for the effect's next instances.
    std::unordered_map<std::uint64_t, Place> by_identity_;
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> free_;
    std::size_t size_ = 0;
};

} // namespace motes::detail
