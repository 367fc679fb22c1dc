#pragma once

#include "collide/collision.hpp"
#include "world/event_log.hpp"
#include "world/instance.hpp"
#include "world/machine.hpp"
#include "world/nursery.hpp"
#include "world/store.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace motes::detail {

/// What a program that moves particles has left for a run of them.
struct Outcome {
    const Interpreter& interpreter;
    std::size_t first = 0; ///< Where the run starts among its results.
    std::span<const Impact> impacts{};

    [[nodiscard]] float result(std::size_t index, std::size_t i) const {
        return interpreter.result(index, first + i);
    }

    [[nodiscard]] Vec3 vector(std::size_t index, std::size_t i) const {
        return {result(index, i), result(index + 1, i), result(index + 2, i)};
    }
};

/// Sees what happens to particles, and turns it into events for the host and litters of children.
class Witness {
public:
    Witness(Machine& machine, EventLog& events, Nursery& nursery)
        : machine_(machine), events_(events), nursery_(nursery) {}

    /// Turns to the span that the machine has entered. With no moment for its end, it reports
    /// nothing.
    void enter(const InstanceState& instance, std::optional<Moment> end) {
        instance_ = &instance;
        end_ = end;
    }

    /// Looks at particles that have not moved yet. It may run other programs on the machine.
    void see_births(const Run& run, const Outcome& outcome);

    /// Looks at particles that have just moved. True if it has run other programs.
    bool see_moves(const Run& run, const Outcome& outcome, std::span<const std::uint16_t> dead);

    void drop_work() { sightings_.clear(); }

private:
    /// Something that happened to one particle, in world space.
    struct Sighting {
        Trigger event = Trigger::birth;
        std::size_t row = 0;
        Trail trail{};
        Vec3 velocity{};
        float steps_before_row = 0;     ///< How much younger it was than its row says.
        const Impact* impact = nullptr; ///< Of a hit.
        std::size_t rule = 0;           ///< A flight is for one rule, and has its own count.
        std::uint32_t count = 0;
    };

    [[nodiscard]] float end_of_flight(const Outcome& outcome, std::size_t i) const;
    [[nodiscard]] Sighting as_stored(const Run& run, const Outcome& outcome, std::size_t i,
                                     Trigger event, float time) const;
    void note(const Sighting& sighting);
    void see_hits(const Run& run, const Outcome& outcome);
    void see_flights(const Run& run, const Outcome& outcome);

    /// Returns whether it has run any program.
    bool tell(const EmitterState& emitter);
    void report(const EmitterState& emitter, const Sighting& sighting);
    void follow_rule(const EmitterState& emitter, std::size_t rule,
                     std::span<const Sighting* const> sightings);
    void copy_parent(const EmitterState& emitter, const Sighting& sighting, std::size_t to);
    [[nodiscard]] Litter litter_of(const EmitterState& emitter, std::size_t rule,
                                   const Sighting& sighting, std::size_t i) const;

    Machine& machine_;
    EventLog& events_;
    Nursery& nursery_;
    const InstanceState* instance_ = nullptr;
    std::optional<Moment> end_;
    std::vector<Sighting> sightings_;
    std::vector<const Sighting*> chosen_;
    Store parents_; ///< As they are at their events.
};

} // namespace motes::detail
