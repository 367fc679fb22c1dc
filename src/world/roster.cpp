#include "world/roster.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

// A handle is its place's index in the low half, and how often that was used in the high half.
constexpr std::uint64_t one_generation = std::uint64_t{1} << 32U;

constexpr std::size_t most_kept_bytes = 64 << 10;

void free_large_stores(InstanceState& instance) {
    for (EmitterState& emitter : instance.emitters) {
        if (emitter.store.bytes() > most_kept_bytes) emitter.store = {};
    }
}

} // namespace

InstanceState& Roster::add(std::shared_ptr<const EffectProgram> effect) {
    // A host that plays and kills without ever advancing must not pile up the dead.
    if (retired_ > order_.size() / 2) sweep();
    if (free_.empty()) {
        reserve(places_.size() + 1);
        free_.push_back(&add_place());
    }
    InstanceState& instance = *free_.back();
    order_.insert(end_of(effect), &instance);
    free_.pop_back();
    instance = {.handle = {instance.handle.id + one_generation},
                .effect = std::move(effect),
                .emitters = std::move(instance.emitters),
                .parameters = std::move(instance.parameters)};
    return instance;
}

void Roster::take_back(InstanceState& instance) {
    std::erase(order_, &instance);
    instance.effect.reset();
    instance.handle.id -= one_generation;
    free_large_stores(instance);
    free_.push_back(&instance);
}

void Roster::reserve(std::size_t places) {
    if (places > places_.capacity()) places_.reserve(std::max(places, 2 * places_.size()));
    order_.reserve(places_.capacity());
    free_.reserve(places_.capacity());
    while (places_.size() + reserved_.size() < places) {
        reserved_.push_back(std::make_unique<InstanceState>());
    }
}

InstanceState& Roster::add_place() {
    reserved_.back()->handle.id = places_.size();
    places_.push_back(std::move(reserved_.back()));
    reserved_.pop_back();
    return *places_.back();
}

std::vector<InstanceState*>::iterator
Roster::end_of(const std::shared_ptr<const EffectProgram>& effect) {
    const auto last_alike = std::find_if(
        order_.rbegin(), order_.rend(), [&](const auto* other) { return other->effect == effect; });
    return last_alike == order_.rend() ? order_.end() : last_alike.base();
}

void Roster::change_effect(std::span<InstanceState* const> instances,
                           const std::shared_ptr<const EffectProgram>& effect) {
    if (instances.empty() || instances.front()->effect == effect) return;
    auto next = instances.begin();
    auto kept = order_.begin();
    for (InstanceState* instance : order_) {
        if (next != instances.end() && instance == *next) {
            ++next;
        } else {
            *kept++ = instance;
        }
    }
    order_.erase(kept, order_.end());
    order_.insert(end_of(effect), instances.begin(), instances.end());
    for (InstanceState* instance : instances) instance->effect = effect;
}

InstanceState* Roster::find(Instance handle) {
    const std::uint64_t index = handle.id % one_generation;
    if (index >= places_.size()) return nullptr;
    InstanceState* instance = places_[index].get();
    return instance->handle == handle && instance->effect ? instance : nullptr;
}

void Roster::retire(InstanceState& instance) {
    instance.effect.reset();
    free_large_stores(instance);
    ++retired_;
}

void Roster::sweep() {
    if (retired_ == 0) return;
    for (InstanceState* instance : order_) {
        const bool has_generations_left = instance->handle.id / one_generation + 1 < one_generation;
        if (!instance->effect && has_generations_left) free_.push_back(instance);
    }
    std::erase_if(order_, [](const InstanceState* instance) { return !instance->effect; });
    retired_ = 0;
}

Roster::Seating Roster::seating() const {
    const auto halves = [](const auto& instances, unsigned shift) {
        std::vector<std::uint32_t> list(instances.size());
        std::ranges::transform(instances, list.begin(), [&](const auto& instance) {
            return static_cast<std::uint32_t>(instance->handle.id >> shift);
        });
        return list;
    };
    return {halves(places_, 32), halves(order_, 0), halves(free_, 0)};
}

void Roster::reseat(const Seating& seating, const std::function<void()>& fill) {
    const std::size_t count = seating.generations.size();
    while (places_.size() < count) add_place();
    places_.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
        places_[i]->handle = {seating.generations[i] * one_generation + i};
        places_[i]->effect.reset();
    }
    fill();
    order_.clear();
    free_.clear();
    for (const std::uint32_t place : seating.order) order_.push_back(at(place));
    for (const std::uint32_t place : seating.free) free_.push_back(at(place));
    retired_ = std::ranges::count(order_, nullptr, &InstanceState::effect);
    for (const auto& instance : places_) {
        if (!instance->effect) free_large_stores(*instance);
    }
}

std::size_t Roster::particle_bytes() const {
    std::size_t bytes = 0;
    for (const auto& instance : places_) {
        for (const EmitterState& emitter : instance->emitters) bytes += emitter.store.bytes();
    }
    return bytes;
}

} // namespace motes::detail
