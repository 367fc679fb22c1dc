#pragma once

#include "draw/sight.hpp"
#include "world/instance.hpp"
#include "world/simulator.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace motes::detail {

/// From the instance's last step to the present, which is `remainder` past the world's last.
[[nodiscard]] inline Span span_to_present(const InstanceState& instance, double remainder) {
    const double behind = instance.behind(remainder);
    return {behind > step_tolerance ? behind : 0, instance.shown};
}

/// Whether the emitter may have births to show in that span.
[[nodiscard]] inline bool may_give_birth(const InstanceState& instance, const EmitterState& emitter,
                                         bool ahead) {
    return (ahead || instance.steps == 0 || emitter.program->style.type == DrawType::ribbon) &&
           !instance.stopped && !emitter.schedule.finished &&
           emitter.program->spawn_callbacks.empty();
}

/// Shows particles as they are at the present moment, which may be between two steps: those that
/// are stored, moved on, and those born since, which are not kept.
class Present {
public:
    /// The present is `remainder` past the world's last step.
    void open(Simulator& simulator, double remainder, const Sight& sight) {
        simulator_ = &simulator;
        remainder_ = remainder;
        room_ = simulator.room();
        machine().set_view(sight.inputs());
    }

    [[nodiscard]] Machine& machine() const { return simulator_->machine(); }

    /// Calls `use(store)` for each of those two that has particles, oldest first, when the machine
    /// has taken up the right one of the programs.
    template <class Use>
    void show(const InstanceState& instance, const EmitterState& emitter, const Drawing& programs,
              Use use) {
        const bool ahead = span_to_present(instance, remainder_).steps > 0;
        const bool has_births = !emitter.on_gpu && may_give_birth(instance, emitter, ahead);
        if (emitter.store.size() == 0 && !has_births) return;

        instance_ = &instance;
        emitter_ = &emitter;
        enter();
        const auto offer = [&](const Program& program, const Store& store) {
            if (store.size() == 0) return;
            program_ = &program;
            resume();
            use(store);
        };
        offer(ahead ? programs.ahead : programs.now, emitter.store);
        if (!has_births) return;
        room_ -= simulator_->preview_births(emitter, room_, unborn_);
        offer(programs.now, unborn_);
    }

    /// Takes up what another, inside its `show`, has taken up.
    void follow(const Present& other) {
        instance_ = other.instance_;
        emitter_ = other.emitter_;
        program_ = other.program_;
        enter();
        resume();
    }

    /// For how many more births the world has room.
    [[nodiscard]] std::uint64_t room() const { return room_; }
    void set_room(std::uint64_t room) { room_ = room; }

    /// Takes that program up again, after another.
    void resume() const { machine().begin(*program_); }

    /// Runs that program over a store, and calls `use(count)` when it has results for a chunk.
    template <class Use>
    void run(const Store& store, Use use) const {
        for (std::size_t row = store.first(); row < store.end(); row += chunk_size) {
            const std::size_t count = std::min(chunk_size, store.end() - row);
            machine().run(store, row, count, row + count);
            use(count);
        }
    }

    /// The arrays of the first results of the last chunk.
    template <std::size_t count>
    [[nodiscard]] std::array<const float*, count> results() const {
        std::array<const float*, count> arrays{};
        for (std::size_t i = 0; i < count; ++i) arrays[i] = machine().interpreter().results(i);
        return arrays;
    }

private:
    void enter() const {
        simulator_->enter(*instance_, span_to_present(*instance_, remainder_), BodyView::ahead);
        machine().set_seed(emitter_->seed);
    }

    Simulator* simulator_ = nullptr;
    const InstanceState* instance_ = nullptr;
    const EmitterState* emitter_ = nullptr;
    const Program* program_ = nullptr;
    double remainder_ = 0;
    Store unborn_;
    std::uint64_t room_ = 0;
};

} // namespace motes::detail
