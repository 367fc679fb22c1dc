#include "world/callbacks.hpp"

#include <algorithm>

namespace motes::detail {

void Callbacks::set(std::string_view name, Callback callback) {
    if (callback) {
        named_[std::string(name)] = std::move(callback);
    } else {
        named_.erase(std::string(name));
    }
}

void Callbacks::call(std::string_view name, const InstanceState& instance, const Run& run,
                     double step_rate) {
    const auto found = named_.find(name);
    if (found == named_.end()) return;
    const EmitterState& emitter = run.emitter;
    const std::size_t row = run.row + run.skip;
    const std::size_t count = run.count - run.skip;
    const auto column = [&](std::size_t slot) { return std::span(emitter.find(slot, row), count); };
    const auto vector = [&](std::size_t slot) {
        return Vec3Span{column(slot), column(slot + 1), column(slot + 2)};
    };

    ages_.resize(chunk_size);
    ids_.resize(chunk_size);
    user_data_.resize(chunk_size);
    const std::span steps = column(slot::age);
    for (std::size_t i = 0; i < count; ++i) ages_[i] = steps[i] / static_cast<float>(step_rate);
    std::ranges::transform(column(slot::id), ids_.begin(), [next = emitter.next_id()](float id) {
        return EmitterState::whole_id(id, next);
    });
    for (std::size_t i = 0; i < count; ++i) user_data_[i] = emitter.user_data_at(row + i);
    attributes_.clear();
    for (const Attribute& own : emitter.program->attributes) {
        attributes_.push_back({own.name});
        for (std::size_t i = 0; i < own.size; ++i)
            attributes_.back().parts[i] = column(own.slot + i);
    }

    found->second({.instance = instance.handle,
                   .emitter = instance.index_of(emitter),
                   .count = count,
                   .dt = static_cast<float>(1 / step_rate),
                   .time = static_cast<double>(instance.steps) / step_rate,
                   .position = vector(slot::position),
                   .velocity = vector(slot::velocity),
                   .life = column(slot::life),
                   .size = column(slot::size),
                   .rotation = column(slot::rotation),
                   .spin = column(slot::spin),
                   .color = {column(slot::color), column(slot::color + 1), column(slot::color + 2),
                             column(slot::color + 3)},
                   .age = {ages_.data(), count},
                   .id = {ids_.data(), count},
                   .user_data = {user_data_.data(), count},
                   .attributes = attributes_});
}

} // namespace motes::detail
