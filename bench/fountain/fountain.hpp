#pragma once

#include "dice.hpp"

#include <array>
#include <cmath>
#include <cstddef>

// The scene of bench/fountain.json, for the contenders that cannot read it.
namespace motes::bench::fountain {

inline constexpr float pi = 3.14159265F;
inline constexpr float step_seconds = 1.0F / 60;
inline constexpr float min_life = 1;
inline constexpr float max_life = 2;
inline constexpr float min_speed = 8;
inline constexpr float max_speed = 12;
inline constexpr float spread_degrees = 20;
inline constexpr float gravity = -9.81F;
inline constexpr float drag = 0.5F;
inline constexpr float start_size = 0.1F;
inline constexpr float end_size = 0.3F;
inline constexpr std::array<float, 4> start_color{0.6F, 0.85F, 1, 1};
inline constexpr std::array<float, 4> end_color{0.1F, 0.3F, 0.9F, 0};

/// The births a second that keep this many alive.
inline double rate_for(std::size_t live) {
    return static_cast<double>(live) * 2 / (min_life + max_life);
}

/// The cosine of the largest angle between a start velocity and +y.
inline float min_cosine() {
    return std::cos(spread_degrees * pi / 180);
}

/// The mean height of the live particles in the steady state, from the equations of motion.
inline double mean_height() {
    const double rise = (min_speed + max_speed) / 2.0 * (1 + min_cosine()) / 2;
    const double terminal = gravity / drag;
    constexpr int slices = 1000;
    double heights = 0;
    double weights = 0;
    for (int slice = 0; slice < slices; ++slice) {
        const double age = (slice + 0.5) * max_life / slices;
        const double alive = std::fmin(1, (max_life - age) / (max_life - min_life));
        heights += alive * (terminal * age - (rise - terminal) * std::expm1(-drag * age) / drag);
        weights += alive;
    }
    return heights / weights;
}

/// Spreads a rate over steps.
class BirthClock {
public:
    explicit BirthClock(std::size_t live) : per_step_(rate_for(live) * step_seconds) {}

    /// The births of the next step.
    std::size_t next() {
        owed_ += per_step_;
        const auto births = static_cast<std::size_t>(owed_);
        owed_ -= static_cast<double>(births);
        return births;
    }

private:
    double per_step_;
    double owed_ = 0;
};

/// Draws what a particle is born with, one particle at a time.
class Nozzle {
public:
    float life() { return dice_.between(min_life, max_life); }

    std::array<float, 3> velocity() {
        const float speed = dice_.between(min_speed, max_speed);
        const float up = dice_.between(min_cosine_, 1);
        const float out = speed * std::sqrt(1 - up * up);
        const float turn = dice_.between(-pi, pi);
        return {out * std::cos(turn), speed * up, out * std::sin(turn)};
    }

private:
    float min_cosine_ = min_cosine();
    Dice dice_;
};

} // namespace motes::bench::fountain
