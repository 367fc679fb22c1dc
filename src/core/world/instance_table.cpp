#include "core/world/instances.hpp"

#include <tuple>

namespace motes::detail {

InstanceTable::InstanceTable(std::shared_ptr<const EffectProgram> effect)
    : effect_(std::move(effect)) {
    for (const Parameter& parameter : effect_->parameters)
        parameter_ids_.emplace_back(parameter.name);
}

void InstanceTable::reserve(std::size_t more) {
    if (rows_.size() + more > rows_.capacity())
        move_columns(std::max(rows_.size() + more, 2 * rows_.size()));
}

void InstanceTable::shrink() {
    if (rows_.size() < rows_.capacity() / 2) move_columns(rows_.size());
}

// All the memory is taken before anything changes.
void InstanceTable::move_columns(std::size_t capacity) {
    Array<InstanceState> rows;
    rows.reserve(capacity);
    capacity = rows.capacity();
    const auto resized = [&]<class T>(const Array<T>& items, std::size_t each) {
        Array<T> copy(capacity * each);
        std::copy_n(items.begin(), rows_.size() * each, copy.begin());
        return copy;
    };
    std::tie(motions_, emitters_, parameters_, colliders_) =
        std::tuple(resized(motions_, 1), resized(emitters_, effect_->emitters.size()),
                   resized(parameters_, effect_->parameter_values.size()),
                   resized(colliders_, effect_->colliders.size()));
    rows.assign(rows_.begin(), rows_.end());
    rows_ = std::move(rows);
    for (std::size_t row = 0; row < rows_.size(); ++row) link(row);
}

void InstanceTable::link(std::size_t row) {
    const auto own = [row](auto& column, std::size_t each) {
        return std::span(column).subspan(row * each, each);
    };
    rows_[row].emitters = own(emitters_, effect_->emitters.size());
    rows_[row].parameters = own(parameters_, effect_->parameter_values.size());
    rows_[row].motion = &motions_[row];
    motions_[row].colliders = own(colliders_, effect_->colliders.size());
}

InstanceState& InstanceTable::add() {
    reserve(1);
    InstanceState& instance = rows_.emplace_back();
    instance.effect = effect_.get();
    instance.table = this;
    motions_[rows_.size() - 1] = {};
    link(rows_.size() - 1);
    std::ranges::copy(effect_->parameter_values, instance.parameters.begin());
    for (std::size_t i = 0; i < instance.emitters.size(); ++i) {
        instance.emitters[i] = {.program = &effect_->emitters[i]};
        instance.emitters[i].use_layout(effect_->emitters[i].lean);
    }
    ++playing_;
    return instance;
}

void InstanceTable::remove(InstanceState& instance) {
    instance.effect = nullptr;
    instance.motion->mesh.reset();
    if (--playing_ == 0) rows_.clear();
}

void InstanceTable::copy(const InstanceState& from, InstanceState& to) {
    std::ranges::copy(from.emitters, to.emitters.begin());
    std::ranges::copy(from.parameters, to.parameters.begin());
    std::ranges::copy(from.motion->colliders, to.motion->colliders.begin());
    *to.motion = *from.motion;
    to = from;
    link(static_cast<std::size_t>(&to - rows_.data()));
}

void InstanceTable::close_gaps() {
    std::size_t kept = 0;
    for (const InstanceState& instance : rows_) {
        if (instance.effect == nullptr) continue;
        InstanceState& to = rows_[kept++];
        if (&to != &instance) copy(instance, to);
    }
    for (std::size_t row = kept; row < rows_.size(); ++row) motions_[row].mesh.reset();
    rows_.resize(kept);
}

} // namespace motes::detail
