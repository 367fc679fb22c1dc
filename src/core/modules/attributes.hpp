#pragma once

#include "core/effect/field.hpp"
#include "core/program/scope.hpp"

#include <motes/limits.hpp>

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace motes::detail {

/// The frame that takes the place of the instance's for a particle that follows its parent, or that
/// belongs to a spawned effect. It is in world space and in the instance's time.
namespace attached {
inline constexpr std::size_t pose = 0;
inline constexpr std::size_t velocity = 8;
inline constexpr std::size_t epoch = 11; ///< The instance's age when the effect was spawned.
inline constexpr std::size_t color = 12; ///< That the spawned effect has inherited.
/// With the epoch, it tells one play of a spawned effect from another. 0 if they draw nothing.
inline constexpr std::size_t play = 16;
/// The epoch and the play of the spawned effect from within which this one was spawned.
inline constexpr std::size_t outer_epoch = 17;
inline constexpr std::size_t outer_play = 18;
inline constexpr std::size_t parent = 19; ///< An integer: the id of the particle that it follows.
/// The `RuleName::number` by which it does. 0 if it follows none, and -1 once that has died.
inline constexpr std::size_t rule = 20;
/// A rule gives those up to here. The rest are measured.
inline constexpr std::size_t given = 21;
inline constexpr std::size_t angular_velocity = given;
inline constexpr std::size_t scale_rate = angular_velocity + 3;
inline constexpr std::size_t count = scale_rate + 1;
} // namespace attached

/// The numbers that make up a particle. Those before `life` are always stored, each in the column
/// of its own index; the rest only where the effect needs it.
namespace slot {
inline constexpr std::size_t position = 0;
inline constexpr std::size_t velocity = 3;
inline constexpr std::size_t age = 6; ///< In steps, which add up exactly where seconds would not.
inline constexpr std::size_t id = 7;  ///< Its lowest 32 bits, as an integer.
inline constexpr std::size_t life = 8;
inline constexpr std::size_t size = 9;
inline constexpr std::size_t rotation = 10;
inline constexpr std::size_t spin = 11;
inline constexpr std::size_t color = 12;
inline constexpr std::size_t birth_pose = 16; ///< The instance's, at the particle's birth.
inline constexpr std::size_t key =
    24; ///< An integer for a child's random draws; others use the id.
inline constexpr std::size_t user_data = 25; ///< Two integers: the low half, then the high.
inline constexpr std::size_t anchor = 27;    ///< Where it is stuck.
inline constexpr std::size_t carry = 32; ///< For each rule, the share of a child that it is owed.
/// An integer that the particles of one ribbon share: their parent's, or the instance's teleports.
inline constexpr std::size_t lineage = carry + limits::rules;
inline constexpr std::size_t trail = lineage + 1; ///< The places that it has been, latest first.
/// Four for each of the emitter's own attributes.
inline constexpr std::size_t custom = trail + 3 * limits::trail_points;
/// How far `set` and callbacks have moved it in this step. It is stored only across a pause.
inline constexpr std::size_t shift = custom + 4 * limits::attributes;
inline constexpr std::size_t shift_velocity = shift + 3; ///< What that came to in the last step.
inline constexpr std::size_t host_shift = shift_velocity + 3; ///< A distance, since the last step.
/// The longest of its recent shifts, fading with time. It tells a jump from steady motion.
inline constexpr std::size_t recent_shift = host_shift + 1;
inline constexpr std::size_t heading = recent_shift + 1; ///< Its last velocity before a rest.
/// For each rule, how often the ribbon of its children has been broken.
inline constexpr std::size_t breaks = heading + 3;
/// -1 if it was born mirrored, or else 1. One in its instance's space has the instance's instead.
inline constexpr std::size_t handedness = breaks + limits::rules;
inline constexpr std::size_t angles = handedness + 1; ///< Degrees about its own x, y and z.
inline constexpr std::size_t angular_spin = angles + 3;
/// What the root particle of a spawned effect has inherited, and gives to that effect's particles.
/// It has no heading of its own.
inline constexpr std::size_t spawn_velocity = heading;
inline constexpr std::size_t frame = angular_spin + 3; ///< As `attached` lists it.
/// From here on, each is the integral of a rate that changes, or else `not_integrated`.
inline constexpr std::size_t scroll = frame + attached::count;
inline constexpr std::size_t flipbook = scroll + 2;
inline constexpr std::size_t jitter = flipbook + 1;
inline constexpr std::size_t layer_scroll = jitter + 1; ///< Two for each layer of its material.
/// Those from `scroll` on once more, for its emitter's `head`.
inline constexpr std::size_t head_rates = layer_scroll + 2 * limits::material_layers;
/// The length of its strip from where that began, if the texture stays on the ground.
inline constexpr std::size_t travelled = 2 * head_rates - scroll;
inline constexpr std::size_t dead_for = travelled + 1;    ///< Steps, while its trail runs out.
inline constexpr std::size_t module_phase = dead_for + 1; ///< One for each of its modules.
} // namespace slot

/// In the slot of an integral, it stands for the present rate times the time. A particle starts
/// with it, and so does one from a snapshot or an effect that did not store the slot.
inline constexpr float not_integrated = -0x1p100F;

/// The integral of a rate, from its slot.
[[nodiscard]] Real integral_so_far(Real stored, Real rate, Real seconds);

/// A position, a quaternion and a scale.
inline constexpr std::size_t pose_size = 8;

/// Slots with a name, which expressions read and `set` changes.
struct Attribute {
    std::string_view name{};
    std::size_t slot = 0;
    std::size_t size = 1;
    const Field* field = nullptr; ///< Its type and its range.
};

/// A particle, as traced values.
struct ParticleState {
    std::vector<Real> slots{};
    std::span<const Attribute> attributes{};

    [[nodiscard]] const Attribute* find(std::string_view name) const;
    [[nodiscard]] Parts get(std::size_t first, std::size_t size) const;
    [[nodiscard]] Vector position() const { return get(slot::position, 3).vector(); }
    [[nodiscard]] Vector velocity() const { return get(slot::velocity, 3).vector(); }
    void set(std::size_t first, const Parts& value);
};

[[nodiscard]] Frame frame_of(std::span<const Real> pose);
/// The reverse, which leaves out its stretches.
[[nodiscard]] std::array<Real, pose_size> pose_of(const Frame& frame);

} // namespace motes::detail
