#pragma once

#include "draw/sight.hpp"
#include "world/instance.hpp"
#include "world/simulator.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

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

    [[nodiscard]] Driver& driver() const { return simulator_->driver(); }

    /// Works out at once the small births of one emitter in some instances of its effect, at most
    /// `Convoy::most_members`. The next calls of `show` or `offer` are for those, in that order.
    void preview(std::span<const InstanceState* const> instances, std::size_t emitter);

    /// Calls `use(store, program)` for each of those two that has particles, oldest first, with the
    /// right one of the programs, when the machine has turned to the instance.
    template <class Use>
    void offer(const InstanceState& instance, const EmitterState& emitter, const Drawing& programs,
               Use use) {
        const Store* unborn = next_preview_ < previews_ ? &unborn_[next_preview_++] : nullptr;
        const bool ahead = span_to_present(instance, remainder_).steps > 0;
        const bool has_births =
            unborn != nullptr ? unborn->size() != 0 : may_give_birth(instance, emitter, ahead);
        if (emitter.store.size() == 0 && !has_births) return;

        turn_to(instance, emitter);
        const auto offer_store = [&](const Store& store, const Program& program) {
            program_ = &program;
            if (store.size() != 0) use(store, program);
        };
        offer_store(emitter.store, ahead ? programs.ahead : programs.now);
        if (!has_births || emitter.on_gpu) return;
        if (unborn == nullptr) room_ -= simulator_->preview_births(emitter, room_, alone_);
        offer_store(unborn != nullptr ? *unborn : alone_, programs.now);
    }

    /// Likewise `use(store)`, when the machine has also taken up the program.
    template <class Use>
    void show(const InstanceState& instance, const EmitterState& emitter, const Drawing& programs,
              Use use) {
        offer(instance, emitter, programs, [&](const Store& store, const Program&) {
            resume();
            use(store);
        });
    }

    /// The present of the instance that is being offered.
    [[nodiscard]] const Stint& stint() const { return simulator_->obstacles().stint(); }

    /// Takes up what another, inside its `show`, has taken up.
    void follow(const Present& other) {
        turn_to(*other.instance_, *other.emitter_);
        program_ = other.program_;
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
    void turn_to(const InstanceState& instance, const EmitterState& emitter) {
        instance_ = &instance;
        emitter_ = &emitter;
        simulator_->enter(instance, span_to_present(instance, remainder_), BodyView::ahead);
        machine().set_seed(emitter.seed);
        machine().set_scrolled(emitter.scrolled);
    }

    Simulator* simulator_ = nullptr;
    const InstanceState* instance_ = nullptr;
    const EmitterState* emitter_ = nullptr;
    const Program* program_ = nullptr;
    double remainder_ = 0;
    Store alone_;               ///< The births of an instance that was not previewed.
    std::vector<Store> unborn_; ///< Those of each that was.
    std::size_t previews_ = 0;
    std::size_t next_preview_ = 0;
    std::uint64_t room_ = 0;
};

} // namespace motes::detail
