#pragma once

#include "core/world/worker.hpp"

#include <motes/world.hpp>

#include <cstdint>
#include <span>

// The stages of a step, which `Simulation::step` calls in this order. docs/architecture.md names
// their files.
namespace motes::detail {

/// Sets `Motion::colliders` for the spans of instances of one effect.
void place_colliders(std::span<InstanceState* const> instances, Worker& worker);

/// Hands each instance's rows of a chunk to the host's callback of this name, if there is one.
void run_callback(std::string_view name, const Chunk& chunk, Worker& worker);

/// Runs the parts of the step that end in a search for contacts or in a call to the host.
void run_sync_points(const Task& task, Worker& worker);

/// Moves and ages the particles. The dead are removed while their blocks are in the cache, but in a
/// task that has parts they are left for `compact`.
void move(Task& task, Worker& worker);
void compact(const Task& task, Worker& worker);

/// Lists the births that the emitters' schedules ask for, and moves those past the span.
void plan_births(Task& task, Worker& worker);

/// Lists those of one emitter that are only to be drawn, and changes no instance.
void plan_previews(Task& task, std::size_t emitter, ParticleList& into, Worker& worker);

/// Lists the children that the last generation has asked for.
void plan_children(Task& task, Worker& worker);

/// Gives the listed births what there is of `room`, in order, and gets their blocks. Returns how
/// many it has admitted. Tasks take their turns, on one thread.
std::uint64_t admit(const Task& task, std::uint64_t room, BlockPool& pool);

/// Where the births of a `spawn` come from.
enum class SpawnSource : std::uint8_t { schedule, preview, parents };

/// Computes the admitted births densely, each moved for the rest of its span, and copies the living
/// to their lists.
void spawn(Task& task, SpawnSource source, Worker& worker);
void spawn(Task& task, std::span<const NewParticle> given, Worker& worker);

/// Gives the particles that follow their parents the frames that those now have.
void follow_parents(const Task& task, Worker& worker);

} // namespace motes::detail
