#pragma once

#include <motes/import.hpp>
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

/// Plays the effect, writes it and reads it again. One that was checked lately is passed over: most
/// mutations of a file change nothing in its effect, and these checks take most of the time.
void check_effect(const CompiledEffect& effect, const Loaders& loaders = {});

/// Checks the error, or else the warnings and the effect. Returns whether there is an effect.
bool check_import(const Result<Imported>& imported, const Loaders& loaders = {});

/// An error or a warning says something, in one line of printable text.
void check_message(const Error& error);

} // namespace motes::fuzz
