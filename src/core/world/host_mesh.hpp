#pragma once

#include "core/memory/array.hpp"

#include <motes/math.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace motes::detail {

/// Triangles of the host's that an instance emits from.
struct HostMesh {
    Array<Vec3> positions{};
    Array<std::uint32_t> indices{};
    Array<double> area_up_to{}; ///< For each triangle, the sum of its area and those before it.

    /// Whether they are whole triangles with finite corners, of which one at least has an area.
    [[nodiscard]] static bool is_usable(std::span<const Vec3> positions,
                                        std::span<const std::uint32_t> indices);

    /// Fills in `area_up_to`. It takes no memory if that has room.
    void measure();

    /// Writes `birth::surface` for births that have their ids, evenly by area.
    void sample(std::uint32_t seed, std::size_t count, float* arrays) const;
};

} // namespace motes::detail
