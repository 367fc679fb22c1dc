#pragma once

#include "core/compile/inputs.hpp"

#include <motes/forces.hpp>
#include <motes/limits.hpp>

#include <array>
#include <cstdint>
#include <span>

namespace motes::detail {

/// A world's wind and force fields.
struct ExternalForces {
    Vec3 wind{};
    std::uint32_t field_count = 0;
    std::array<ForceField, limits::force_fields> all_fields{};

    [[nodiscard]] std::span<const ForceField> fields() const {
        return std::span(all_fields).first(field_count);
    }

    /// How many fields the programs have room for. Few sizes keep the variants few.
    [[nodiscard]] std::uint8_t field_room() const;

    /// Whether all its numbers are finite and in their ranges.
    [[nodiscard]] bool is_valid() const;

    /// Whether the fields stay finite if they are moved so far.
    [[nodiscard]] bool can_shift(Vec3 offset) const;
    void shift(Vec3 offset);

    /// `hash` itself if there are no forces.
    [[nodiscard]] std::uint64_t hash(std::uint64_t hash) const;

    /// Writes the inputs from `input::wind` on, for as many fields as there is room for.
    void write_inputs(float* inputs) const;
};

} // namespace motes::detail
