#pragma once

#include "collide/sweeps.hpp"

#include <array>
#include <cstddef>
#include <cstdint>

namespace motes::detail {

enum class Response : std::uint8_t { bounce, kill, stick };

/// The words in which a stuck particle remembers its body's number and generation, and its place
/// on it. The first is 0 for one that is free.
inline constexpr std::size_t anchor_words = 5;

/// The inputs of `Op::collide`: what a particle would do if nothing were in its way, in world
/// space.
namespace flight {
inline constexpr std::size_t from = 0;
inline constexpr std::size_t from_velocity = 3;
inline constexpr std::size_t to = 6;
inline constexpr std::size_t to_velocity = 9;
inline constexpr std::size_t acceleration = 12;
inline constexpr std::size_t shift = 15; ///< The part of the way that is not due to its velocity.
inline constexpr std::size_t drag = 18;
inline constexpr std::size_t began = 19; ///< In steps before the span's end.
inline constexpr std::size_t steps = 20; ///< How long it lasts.
inline constexpr std::size_t radius = 21;
inline constexpr std::size_t bounce = 22;
inline constexpr std::size_t friction = 23;
inline constexpr std::size_t layers = 24;   ///< The same for all.
inline constexpr std::size_t response = 25; ///< Likewise.
inline constexpr std::size_t anchor = 26;
inline constexpr std::size_t count = anchor + anchor_words;

/// The value of `layers` that stands for all 32: a float holds no more bits.
inline constexpr float every_layer = 0xffffff;
} // namespace flight

/// Its outputs.
namespace landing {
inline constexpr std::size_t position = 0;
inline constexpr std::size_t velocity = 3;
inline constexpr std::size_t touched = 6; ///< 1 if it met or is stuck to something, or else 0.
inline constexpr std::size_t steps = 7;   ///< Fewer than it set out on, if it was killed.
inline constexpr std::size_t anchor = 8;  ///< Written only for `Response::stick`.
inline constexpr std::size_t count = anchor + anchor_words;
} // namespace landing

/// A number for each particle, or one for all.
struct Numbers {
    const float* data = nullptr;
    bool varies = false;

    [[nodiscard]] float operator[](std::size_t i) const { return data[varies ? i : 0]; }
};

/// The flights of at most a chunk of particles. Every array has room up to a whole vector. An
/// output may be an input, so a flight is written only when all of it has been read. A flight that
/// is not finite hits nothing.
struct Flights {
    std::size_t count = 0;
    std::array<Numbers, flight::count> in{};
    std::array<float*, landing::count> out{};
    float span = 1; ///< In steps.
    float step_seconds = 0;
    Response response = Response::bounce;
};

/// A batch of flights, each on the leg from its last bounce to its end.
struct Legs {
    std::size_t first = 0; ///< Among the flights.
    std::size_t count = 0;
    Sweeps sweeps;
    Rows from_velocity;
    Rows to_velocity;
    Row steps; ///< That are left.
    Chosen touched = 0;
    Chosen supported = 0; ///< Those that rest or slide on the last thing that they met.
    Rows support_normal;
    Rows support_velocity;
    std::array<Row, anchor_words> anchor; ///< Only for `Response::stick`.

    Chosen struck = 0; ///< Of the last hits, those that are impacts and not mere touches.
    Rows arrival;      ///< Their velocity.
};

} // namespace motes::detail
