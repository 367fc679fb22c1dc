#pragma once

#include "measure.hpp"
#include "memory/memory.hpp"
#include "table.hpp"

#include <optional>
#include <string_view>
#include <vector>

namespace motes::bench {

struct Results {
    std::vector<Timing> timings{};
    std::optional<Peak> peak{};
    std::optional<Spike> spike{};

    /// Null if that case did not run.
    [[nodiscard]] const Timing* find(std::string_view name, std::size_t size,
                                     bool draw = true) const {
        for (const Timing& timing : timings) {
            if (timing.entry->name == name && timing.size == size && timing.draw == draw)
                return &timing;
        }
        return nullptr;
    }

    /// A figure of a case with draw data, after that of the update alone if it was timed.
    [[nodiscard]] std::string cell(const Timing& drawn,
                                   double Timing::* field = &Timing::nanoseconds) const {
        const Timing* update = find(drawn.entry->name, drawn.size, false);
        return (update != nullptr ? figure(update->*field) + " / " : "") + figure(drawn.*field);
    }

    /// The quicker of two, if both ran.
    [[nodiscard]] const Timing* quicker(std::string_view one, std::string_view other,
                                        std::size_t size) const {
        const Timing* a = find(one, size);
        const Timing* b = find(other, size);
        if (a == nullptr || b == nullptr) return nullptr;
        return a->nanoseconds < b->nanoseconds ? a : b;
    }

    /// A particle's cost over that in the fountain of the same size, or else of the usual one.
    [[nodiscard]] std::optional<double> times_fountain(const Timing& timing) const {
        return ratio(&timing, find("motes", timing.size == 0 ? usual_size : timing.size));
    }

    static std::optional<double> ratio(const Timing* cost, const Timing* base) {
        if (cost == nullptr || base == nullptr) return std::nullopt;
        return cost->nanoseconds / base->nanoseconds;
    }
};

} // namespace motes::bench
