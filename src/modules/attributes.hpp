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
} // namespace slot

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
