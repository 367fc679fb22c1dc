#pragma once

#include "world/machine.hpp"
#include "world/schedule.hpp"

#include <motes/math.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace motes::detail {

/// Where and when a parent's children are born: at one moment, or spread along its way.
struct Trail {
    float time = 0; ///< In steps from the span's start.
    float steps = 0;
    Vec3 place{};
    Vec3 way{};
    float first = 0; ///< The share of the way at which the first is born.
    float interval = 0;
};

/// The children that one rule gives one parent at one event, in their emitter's space.
struct Litter {
    Trail trail{};
    std::uint32_t count = 0;
    std::uint32_t key = 0;
    std::uint32_t lineage = 0; ///< The same for all the litters of a rule and a parent.
    Quat rotation{};
    float scale = 1;
    Vec3 velocity{};
    float size = 1;
    Color color{};
    std::uint64_t order = 0; ///< Settles ties in time: by the parent's emitter, rule and row.
};

/// The children that are due in the open span of one instance, a generation at a time.
class Nursery {
public:
    struct Arrival {
        std::size_t emitter;
        Litter litter;
    };

    /// Adds to the next generation.
    void add(std::size_t emitter, const Litter& litter);

    /// While it lives, `add` only fills a list, which starts empty, for another nursery.
    class Diversion {
    public:
        Diversion(Nursery& nursery, std::vector<Arrival>& list) : nursery_(nursery) {
            list.clear();
            nursery.diverted_ = &list;
        }
        Diversion(const Diversion&) = delete;
        Diversion& operator=(const Diversion&) = delete;
        ~Diversion() { nursery_.diverted_ = nullptr; }

    private:
        Nursery& nursery_;
    };

    [[nodiscard]] bool empty() const { return waiting_ == 0; }

    /// Makes the next generation the present one. False if it is empty.
    bool next_generation();

    /// Turns to an emitter's share of the present generation, and returns how many that is.
    std::uint64_t open(std::size_t emitter);

    /// How many of those can be taken.
    [[nodiscard]] std::uint64_t kept(std::size_t emitter) const { return present_[emitter].count; }

    /// Writes the next of those, from the earliest on, to the arrays of `Bank::birth`, but for
    /// their ids. They are at most a chunk.
    void take(std::size_t count, const Schedule& schedule, Machine& machine);

    /// The world has room for no more children than this in the rest of the span.
    void set_limit(std::uint64_t limit) { limit_ = limit; }

private:
    struct Brood {
        std::vector<Litter> litters{};
        std::uint64_t count = 0;  ///< In those.
        std::uint64_t beyond = 0; ///< That there can be no room for, and so are only counted.
        std::size_t needed = 0;   ///< Litters, when some were last let go.
    };

    std::vector<Arrival>* diverted_ = nullptr;
    std::vector<Brood> present_; ///< By emitter.
    std::vector<Brood> next_;
    std::size_t waiting_ = 0; ///< Litters of the next generation.
    std::uint64_t limit_ = 0;
    const Litter* litter_ = nullptr;
    std::uint32_t taken_ = 0; ///< Of that litter.
};

} // namespace motes::detail
