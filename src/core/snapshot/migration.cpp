#include "core/snapshot/migration.hpp"

#include <algorithm>
#include <cstring>

namespace motes::detail {

Migration::Migration(std::shared_ptr<const EffectProgram> effect, std::optional<Outline> old)
    : effect_(std::move(effect)), old_(std::move(old)) {
    if (!old_) return;
    const std::vector<EmitterProgram>& live = effect_->emitters;
    for (const Outline::EmitterOutline& emitter : old_->emitters) {
        const auto index = static_cast<std::size_t>(
            std::ranges::find(live, emitter.name, &EmitterProgram::name) - live.begin());
        const bool is_free =
            index < live.size() && std::ranges::count(successors_, std::optional(index)) == 0;
        successors_.push_back(is_free ? std::optional(index) : std::nullopt);
    }
}

void Migration::carry_parameters(std::span<const std::byte> saved, std::span<float> values) const {
    if (!old_) return void(std::ranges::copy(saved, std::as_writable_bytes(values).begin()));
    for (std::size_t i = 0; i < old_->parameters.size(); ++i) {
        const std::optional<std::size_t> to = effect_->find_parameter(old_->parameters[i].name);
        if (!to || effect_->parameters[*to].size != old_->parameters[i].size) continue;
        std::array<float, parameter_size> value{};
        std::memcpy(value.data(), &saved[i * sizeof value], sizeof value);
        if (std::equal(value.begin(), value.end(), &old_->parameter_values[i * parameter_size]))
            continue;
        std::ranges::copy(value, &values[*to * parameter_size]);
    }
}

bool Migration::keeps_schedule(std::size_t emitter) const {
    return !old_ || old_->emitters[emitter].timing ==
                        effect_->emitters[*successor(emitter)].emission.fingerprint;
}

bool Migration::keeps_particles(std::size_t emitter) const {
    return !old_ || (old_->dimensions == effect_->source.dimensions &&
                     old_->emitters[emitter].local == effect_->emitters[*successor(emitter)].local);
}

std::optional<std::size_t> Migration::old_slot(std::size_t emitter, std::size_t slot) const {
    if (!old_) return slot;
    for (const Attribute& wanted : effect_->emitters[*successor(emitter)].attributes) {
        if (slot - wanted.slot >= wanted.size) continue;
        const std::vector<Outline::OwnAttribute>& had = old_->emitters[emitter].attributes;
        const auto found = std::ranges::find(had, wanted.name, &Outline::OwnAttribute::name);
        if (found == had.end() || found->size != wanted.size) return std::nullopt;
        return found->slot + (slot - wanted.slot);
    }
    return slot < old_->emitters[emitter].slots ? std::optional(slot) : std::nullopt;
}

float Migration::old_constant(std::size_t emitter, bool is_open, std::size_t slot) const {
    if (!old_) return effect_->emitters[emitter].lean.layout.slots[slot].constant;
    const std::vector<Outline::Constant>& constants =
        old_->emitters[emitter].constants[is_open ? 1 : 0];
    const auto found = std::ranges::find(constants, slot, &Outline::Constant::slot);
    return found != constants.end() ? found->value : 0;
}

} // namespace motes::detail
