#pragma once

#include "world/instance.hpp"

#include <algorithm>
#include <cstddef>
#include <cstring>

// Carries particles from one layout to another.
namespace motes::detail {

/// What a column is filled with.
struct ColumnSource {
    const void* floats = nullptr; ///< One for each row. They need not be aligned.
    float constant = 0;           ///< If there are none.
};

/// What the emitter's particles have in a slot. There is one at least.
[[nodiscard]] inline ColumnSource source_in(const EmitterState& emitter, std::size_t slot) {
    const auto& [column, constant] = emitter.particles->layout.slots[slot];
    return {column ? emitter.store.column(*column).data() : nullptr, constant};
}

/// Calls `visit(slot)` for each slot that has a column, in the order of both.
template <class Visit>
void for_each_stored_slot(const StoreLayout& layout, Visit visit) {
    for (std::uint32_t slot = 0, seen = 0; seen < layout.columns; ++slot) {
        if (!layout.slots[slot].column) continue;
        visit(slot);
        ++seen;
    }
}

/// Gives an empty store that has the room so many particles, from `source_of(slot)`.
template <class SourceOf>
void fill_columns(Store& store, const StoreLayout& layout, std::size_t count, SourceOf source_of) {
    if (count == 0) return;
    store.append(count);
    for_each_stored_slot(layout, [&](std::uint32_t slot) {
        const std::span<float> column = store.column(*layout.slots[slot].column);
        const ColumnSource source = source_of(slot);
        if (source.floats == nullptr) return void(std::ranges::fill(column, source.constant));
        std::memcpy(column.data(), source.floats, column.size_bytes());
    });
}

} // namespace motes::detail
