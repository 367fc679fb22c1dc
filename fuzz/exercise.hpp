#pragma once

#include <motes/world.hpp>

// What every target does with what it loads. Each throws if the library breaks a promise.
namespace motes::fuzz {

/// So few particles that an input costs little, whatever it asks for.
[[nodiscard]] World small_world(double step_rate);

/// Lets some time pass, draws, and looks at all that comes out.
void check_frame(World& world, double steps, std::span<const Instance> instances);

/// Saves the world and restores it.
void check_snapshot(World& world);

/// Plays the effect for a few frames, as a game would.
void check_playing(const CompiledEffect& effect);

/// Writes the effect and reads it again.
void check_rewriting(const CompiledEffect& effect, const Loaders& loaders = {});

/// An error or a warning says something, in one line of printable text.
void check_message(const Error& error);

} // namespace motes::fuzz
