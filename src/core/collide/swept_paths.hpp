#pragma once

#include <motes/limits.hpp>

#include <cstddef>
#include <cstdint>

namespace motes::detail {

enum class Response : std::uint8_t { bounce, kill, stick };

/// What a particle does at a hit. One that is out of bounces rides on the body that it has hit, and
/// gives way to any other that it meets so. If that leads to no clear path, it is crushed: it
/// stops.
enum class Reaction : std::uint8_t { bounce, ride, give_way, stop };

/// A swept path is swept in rounds, until one finds nothing in its way. A hit in this one crushes
/// it.
inline constexpr std::uint32_t last_round = limits::bounces + 24;

/// At a hit in one of the rounds, of a particle that bounces.
[[nodiscard]] constexpr Reaction reaction_in(std::uint32_t round) {
    if (round < limits::bounces) return Reaction::bounce;
    if (round == limits::bounces || round == last_round - 1) return Reaction::ride;
    return round < last_round ? Reaction::give_way : Reaction::stop;
}

/// The words in which a stuck particle remembers its body's number and generation, and its place
/// on it. The first is 0 for one that is free.
inline constexpr std::size_t anchor_words = 5;

/// The inputs of `Op::collide`: what a particle would do if nothing were in its way, in world
/// space.
namespace swept_path {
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
inline constexpr std::size_t bend = 24;     ///< Of the emitter's space, as `BodyMotion::bend`.
inline constexpr std::size_t reach = 25;    ///< The radius, and how far that bends it off its line.
inline constexpr std::size_t layers = 26;   ///< The same for all of an instance.
inline constexpr std::size_t response = 27; ///< The same for all.
inline constexpr std::size_t anchor = 28;
inline constexpr std::size_t heading =
    anchor + anchor_words; ///< It turns with a body that it is stuck in.
inline constexpr std::size_t count = heading + 3;

/// The value of `layers` that stands for all 32: a float holds no more bits.
inline constexpr float every_layer = 0xffffff;
} // namespace swept_path

/// Its outputs.
namespace path_end {
inline constexpr std::size_t position = 0;
inline constexpr std::size_t velocity = 3;
inline constexpr std::size_t touched = 6; ///< 1 if it met or is stuck to something, 2 if crushed.
inline constexpr std::size_t steps = 7;   ///< That it lasted. Not written for `Response::bounce`.
inline constexpr std::size_t anchor = 8;  ///< From here on, written only for `Response::stick`.
inline constexpr std::size_t heading = anchor + anchor_words;
inline constexpr std::size_t count = heading + 3;
} // namespace path_end

} // namespace motes::detail
