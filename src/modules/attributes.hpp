#pragma once

#include "effect/field.hpp"
#include "program/scope.hpp"

#include <motes/limits.hpp>

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace motes::detail {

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
/// From here on, each is the integral of a rate that changes, or else `not_integrated`.
inline constexpr std::size_t scroll = breaks + limits::rules;
inline constexpr std::size_t flipbook = scroll + 2;
inline constexpr std::size_t module_phase = flipbook + 1; ///< One for each of its modules.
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

} // namespace motes::detail
