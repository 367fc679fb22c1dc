#include "world/interludes.hpp"

#include <algorithm>

namespace motes::detail {

bool Interludes::run(const InstanceState& instance, const EmitterState& emitter, Machine& machine) {
    const Store& store = emitter.store;
    exchange_.reset(exchange::count);
    if (!exchange_.make_room(store.end())) return false;
    for (const Interlude& interlude : emitter.particles->interludes) {
        machine.begin(interlude.before);
        for (std::size_t row = store.first(); row < store.end(); row += chunk_size) {
            const std::size_t count = std::min(chunk_size, store.end() - row);
            bind(row, machine);
            machine.run(store, row, count, row + count);
            if (interlude.callback)
                callbacks_.call(*interlude.callback, instance, {emitter, row, 0, count},
                                machine.step_rate());
        }
        if (!interlude.callback) find_contacts(store, instance.is_flat());
    }
    return true;
}

void Interludes::bind(std::size_t row, Machine& machine) const {
    machine.interpreter().memory().bind(Bank::exchange, exchange_.data() + row, exchange_.stride());
}

void Interludes::find_contacts(const Store& store, bool flat) {
    const auto stored = [&](std::size_t slot) { return &store.at(slot, store.first()); };
    const auto found = [&](std::size_t index) { return &exchange_.at(index, store.first()); };
    contacts_.find({.balls = {store.size(),
                              {stored(slot::position), stored(slot::position + 1),
                               flat ? nullptr : stored(slot::position + 2)},
                              found(exchange::radius)},
                    .id = stored(slot::id),
                    .push = {found(exchange::push), found(exchange::push + 1),
                             flat ? nullptr : found(exchange::push + 2)},
                    .touches = found(exchange::touches)});
}

} // namespace motes::detail
