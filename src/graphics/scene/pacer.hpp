#pragma once

#include <motes/scene/actor.hpp>

#include <cmath>

namespace motes::scene::detail {

/// Counts a frame of about a whole number of steps as just that. Otherwise the clock's jitter would
/// give one frame no step, and the next one two.
class Pacer {
public:
    /// What it rounds away is paid back in whole steps, so the game keeps time with the clock.
    double without_jitter(double seconds) {
        const double steps = seconds * steps_a_second;
        const double whole = std::round(steps);
        if (whole == 0 || std::abs(steps - whole) >= 0.04) return seconds;
        double paid = 0;
        owed_steps_ = std::modf(owed_steps_ + (steps - whole), &paid);
        return (whole + paid) / steps_a_second;
    }

private:
    double owed_steps_ = 0;
};

} // namespace motes::scene::detail
