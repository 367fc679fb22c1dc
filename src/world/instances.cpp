#include "world/instances.hpp"

#include <algorithm>
#include <limits>

// A handle's id is its slot in the low half, and how often that has been used in the high half.
namespace motes::detail {

InstanceTable& Instances::reserve(const std::shared_ptr<const EffectProgram>& effect,
                                  std::size_t count) {
    if (count > free_.size() && slots_.size() + count > slots_.capacity()) {
        const std::size_t capacity = std::max(slots_.size() + count, 2 * slots_.size());
        free_.reserve(capacity);
        slots_.reserve(capacity);
    }
    auto found = by_identity_.find(effect->identity);
    if (found == by_identity_.end()) {
        std::list<InstanceTable> made;
        made.emplace_back(effect);
        found = by_identity_.emplace(effect->identity, made.begin()).first;
        empty_.splice(empty_.end(), made);
    }
    InstanceTable& table = *found->second;
    // A host that plays and kills without ever advancing must not pile up the ended.
    if (table.has_gaps(2)) {
        table.close_gaps();
        relink(table);
    }
    reserve_rows(table, count);
    return table;
}

void Instances::reserve_rows(InstanceTable& table, std::size_t count) {
    const InstanceState* before = table.rows().data();
    table.reserve(count);
    if (table.rows().data() != before) relink(table);
}

InstanceState& Instances::add(InstanceTable& table) {
    if (free_.empty()) {
        free_.push_back(static_cast<std::uint32_t>(slots_.size()));
        slots_.emplace_back();
    }
    const std::uint32_t slot = free_.back();
    free_.pop_back();
    slots_[slot] = {.generation = slots_[slot].generation + 1};
    ++size_;
    return fill(slot, table.add());
}

InstanceState& Instances::fill(std::uint32_t slot, InstanceState& row) {
    if (&row == row.table->rows().data())
        playing_.splice(playing_.end(), empty_, by_identity_.at(row.effect->identity));
    slots_[slot].instance = &row;
    row.handle = {std::uint64_t{slots_[slot].generation} << 32U | slot, world_};
    return row;
}

void Instances::take_back(InstanceState& instance) {
    --slots_[slot_of(instance.handle)].generation;
    remove(instance);
}

void Instances::remove(InstanceState& instance) {
    const std::uint32_t slot = slot_of(instance.handle);
    slots_[slot].instance = nullptr;
    // A slot whose generations have run out is never used again.
    if (slots_[slot].generation != std::numeric_limits<std::uint32_t>::max()) free_.push_back(slot);
    --size_;
    remove_row(instance);
}

void Instances::remove_row(InstanceState& instance) {
    InstanceTable& table = *instance.table;
    table.remove(instance);
    if (table.playing() == 0)
        empty_.splice(empty_.end(), playing_, by_identity_.at(table.effect()->identity));
}

void Instances::move(InstanceState& from, InstanceState& to) {
    fill(slot_of(from.handle), to);
    remove_row(from);
}

InstanceState* Instances::find(Instance handle) const {
    if (slot_of(handle) >= slots_.size()) return nullptr;
    const Slot& slot = slots_[slot_of(handle)];
    const bool is_ours = handle.world == world_ || handle.world == 0 || is_restored_;
    return is_ours && slot.generation == handle.id >> 32U ? slot.instance : nullptr;
}

InstanceTable* Instances::find(const EffectProgram& effect) const {
    const auto found = by_identity_.find(effect.identity);
    return found != by_identity_.end() && found->second->playing() != 0 ? &*found->second : nullptr;
}

void Instances::relink(InstanceTable& table) {
    for (InstanceState& instance : table.rows()) {
        if (instance.effect != nullptr) slots_[slot_of(instance.handle)].instance = &instance;
    }
}

void Instances::close_gaps() {
    for (InstanceTable& table : playing_) {
        if (!table.has_gaps(4)) continue;
        table.close_gaps();
        relink(table);
    }
}

void Instances::forget_unused_effects(Instances& other) {
    empty_.remove_if([&](const InstanceTable& table) {
        const auto twin = other.by_identity_.find(table.effect()->identity);
        const bool is_in_both = twin != other.by_identity_.end() &&
                                twin->second->effect() == table.effect() &&
                                twin->second->playing() == 0;
        return table.effect().use_count() == (is_in_both ? 2 : 1) &&
               by_identity_.erase(table.effect()->identity) != 0;
    });
}

void Instances::shrink() {
    for (const InstanceTable& table : empty_) by_identity_.erase(table.effect()->identity);
    empty_.clear();
    for (InstanceTable& table : playing_) {
        table.shrink();
        relink(table);
    }
}

void Instances::copy_handles(Handles& to) const {
    to.generations.reserve(slots_.capacity());
    to.generations.resize(slots_.size());
    std::ranges::transform(slots_, to.generations.begin(), &Slot::generation);
    to.free.reserve(slots_.capacity());
    to.free = free_;
}

void Instances::clear() {
    for (InstanceTable& table : playing_) table.clear();
    empty_.splice(empty_.end(), playing_);
    slots_.clear();
    free_.clear();
    size_ = 0;
}

void Instances::reset(const Handles& handles) {
    is_restored_ = true;
    slots_.resize(handles.generations.size());
    free_.reserve(slots_.capacity());
    free_.assign(handles.free.begin(), handles.free.end());
    for (std::size_t i = 0; i < slots_.size(); ++i) slots_[i].generation = handles.generations[i];
}

InstanceState& Instances::restore(InstanceTable& table, std::uint32_t slot) {
    reserve_rows(table, 1);
    ++size_;
    return fill(slot, table.add());
}

} // namespace motes::detail
