#pragma once

#include "core/collide/batch.hpp"
#include "core/collide/bvh.hpp"
#include "core/collide/occupancy_grid.hpp"
#include "core/collide/placed.hpp"
#include "core/memory/array.hpp"

#include <motes/bodies.hpp>

#include <cstdint>
#include <span>

namespace motes::detail {

/// A body's number in `Sweeps::body`: from 1 for `Scene::bodies`, and from -1 down for `own`.
namespace body_number {
inline constexpr float none = 0;
inline constexpr float answered = 0x1p24F; ///< By the host's sweeper.
} // namespace body_number

/// A body that paths are tested against without a search.
struct Obstacle {
    const Placed* body = nullptr;
    float number = body_number::none;
};

/// Those of a batch that are of one instance, or otherwise have the same things near them.
struct PathGroup {
    Chosen lanes = 0;
    std::span<const Placed> own{};
    std::span<const Obstacle> obstacles{}; ///< Those colliders, and the bodies in `covered`.
    Bounds covered{};                      ///< A path in this need not search the BVH.
};

/// What sweeps can meet.
struct Scene {
    std::span<const Placed> bodies{};
    const Bvh* bvh = nullptr;                   ///< Of the bounded ones.
    std::span<const std::uint32_t> unbounded{}; ///< The others.
    bool bends = false;                         ///< One of the bodies turns or grows.
    std::uint32_t layers = all_layers;
    std::span<const Placed> own{}; ///< An effect's colliders. `layers` spares none.
    bool flat = false;             ///< Paths lie in planes of constant z, and blocks run along z.

    // How a sweep finds them.
    const OccupancyGrid::Cells* occupancy = nullptr; ///< Of the BVH, if there is one.
    std::span<const Obstacle> obstacles{}; ///< The unbounded, and those that it leaves out.
    std::span<const PathGroup> groups{};

    [[nodiscard]] bool meets_bvh() const { return !bvh->empty() && layers != 0; }
    [[nodiscard]] bool meets(std::uint32_t body) const {
        return (bodies[body].layers & layers) != 0;
    }

    [[nodiscard]] Obstacle obstacle(std::uint32_t body) const {
        return {&bodies[body], static_cast<float>(body + 1)};
    }

    /// Appends those of some bodies that are met.
    void list(std::span<const std::uint32_t> some, Array<Obstacle>& to) const {
        for (const std::uint32_t body : some) {
            if (meets(body)) to.push_back(obstacle(body));
        }
    }

    /// The body with one of the numbers of `Sweeps::body`, if there is one.
    [[nodiscard]] const Placed* find(float number) const {
        const std::span<const Placed> among = number < 0 ? own : bodies;
        const auto count = static_cast<std::size_t>(number < 0 ? -number : number);
        return count != 0 && count <= among.size() ? &among[count - 1] : nullptr;
    }
};

} // namespace motes::detail
