#include "core/world/instances.hpp"

#include <limits>

// A handle's id is its slot in the low half, and how often that has been used in the high half.
namespace motes::detail {

InstanceTable& Instances::reserve(const std::shared_ptr<const EffectProgram>& effect,
                                  std::size_t count) {
    if (count > handles_.free.size() && slots_.size() + count > slots_.capacity()) {
        const std::size_t capacity = std::max(slots_.size() + count, 2 * slots_.size());
        handles_.free.reserve(capacity);
        handles_.generations.reserve(capacity);
        slots_.reserve(capacity);
    }
    auto found = by_identity_.find(effect->identity);
    if (found == by_identity_.end()) {
        Tables made;
        made.emplace_back(effect);
        found = by_identity_.emplace(effect->identity, made.begin()).first;
        empty_.splice(empty_.end(), made);
    }
    InstanceTable& table = *found->second;
    // A host that plays and kills without ever advancing must not pile up the ended.
    if (table.has_gaps(2)) close_gaps(table);
    table.reserve(count);
    return table;
}

InstanceState& Instances::add(InstanceTable& table) {
    if (handles_.free.empty()) {
        handles_.free.push_back(static_cast<std::uint32_t>(slots_.size()));
        slots_.emplace_back();
        handles_.generations.push_back(0);
    }
    const std::uint32_t slot = handles_.free.back();
    handles_.free.pop_back();
    ++handles_.generations[slot];
    ++size_;
    return fill(slot, table.add());
}

InstanceState& Instances::fill(std::uint32_t slot, InstanceState& row) {
    if (&row == row.table->rows().data())
        playing_.splice(playing_.end(), empty_, by_identity_.at(row.effect->identity));
    slots_[slot].row = static_cast<std::uint32_t>(&row - row.table->rows().data());
    slots_[slot].table = row.table;
    row.handle = {std::uint64_t{handles_.generations[slot]} << 32U | slot, world_};
    return row;
}

void Instances::take_back(InstanceState& instance) {
    --handles_.generations[slot_of(instance.handle)];
    remove(instance);
}

void Instances::remove(InstanceState& instance) {
    const std::uint32_t slot = slot_of(instance.handle);
    slots_[slot].table = nullptr;
    // A slot whose generations have run out is never used again.
    if (handles_.generations[slot] != std::numeric_limits<std::uint32_t>::max())
        handles_.free.push_back(slot);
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
    const bool is_live =
        slot.table != nullptr && handles_.generations[slot_of(handle)] == handle.id >> 32U;
    return is_ours && is_live ? &slot.table->rows()[slot.row] : nullptr;
}

InstanceTable* Instances::find(const EffectProgram& effect) const {
    const auto found = by_identity_.find(effect.identity);
    return found != by_identity_.end() && found->second->playing() != 0 ? &*found->second : nullptr;
}

void Instances::close_gaps(InstanceTable& table) {
    table.close_gaps();
    std::uint32_t row = 0;
    for (const InstanceState& instance : table.rows()) slots_[slot_of(instance.handle)].row = row++;
}

void Instances::close_gaps() {
    for (InstanceTable& table : playing_) {
        if (table.has_gaps(4)) close_gaps(table);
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
    for (InstanceTable& table : playing_) table.shrink();
}

void Instances::clear() {
    for (InstanceTable& table : playing_) table.clear();
    empty_.splice(empty_.end(), playing_);
    slots_.clear();
    size_ = 0;
}

void Instances::reset(const Handles& handles) {
    is_restored_ = true;
    slots_.resize(handles.generations.size());
    handles_.free.reserve(slots_.capacity());
    handles_.generations.reserve(slots_.capacity());
    handles_ = handles;
}

InstanceState& Instances::restore(InstanceTable& table, std::uint32_t slot) {
    table.reserve(1);
    ++size_;
    return fill(slot, table.add());
}

} // namespace motes::detail
