#pragma once

#include "collide/batch.hpp"
#include "collide/box_tree.hpp"
#include "collide/fence.hpp"
#include "collide/form.hpp"
#include "collide/sieve.hpp"

#include <motes/bodies.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace motes::detail {

/// A ball is kept a skin away from a body, so that rounding never takes it through. The skin is
/// this share of the largest coordinate involved: 8 to 16 of its last bits.
inline constexpr float skin_share = 0x1p-20F;

/// Coordinates count as at least this large, so that a skin is never 0.
inline constexpr float least_extent = 0.01F;

/// A solid that moves evenly from one pose to another during a span of time.
struct Placed {
    Solid solid{};
    Transform from{}; ///< Its rotation is the nearer of the two forms to `to`'s.
    Transform to{};
    std::uint64_t id = 0;
    std::uint32_t layers = 0;
    std::uint32_t generation = 0; ///< Tells it from others that have had its place.
};

/// What sweeps can meet.
struct Scene {
    std::span<const Placed> bodies{};
    const BoxTree* tree = nullptr;              ///< Of the bounded ones.
    std::span<const std::uint32_t> unbounded{}; ///< The others.
    bool still = false;                         ///< They all stand at `Placed::to`.
    std::uint32_t layers = all_layers;
    std::span<const Placed> own{}; ///< An effect's colliders. `layers` spares none.
    bool flat = false;             ///< Paths lie in planes of constant z, and blocks run along z.
    const Sieve::Grid* sieve = nullptr; ///< Of the tree, if there is one.
    std::span<const Fence> fences{};    ///< Of all that is not found through the tree.

    [[nodiscard]] bool meets_tree() const { return !tree->empty() && layers != 0; }

    /// The body with one of the numbers of `Sweeps::body`, if there is one.
    [[nodiscard]] const Placed* find(float number) const {
        const std::span<const Placed> among = number < 0 ? own : bodies;
        const auto count = static_cast<std::size_t>(number < 0 ? -number : number);
        return count != 0 && count <= among.size() ? &among[count - 1] : nullptr;
    }
};

/// Sets `Scene::fences`, which a sweep needs, once all else is set.
void put_up_fences(Scene& scene, std::vector<Fence>& fences);

/// A body's number in `Sweeps::body`: from 1 for `Scene::bodies`, and from -1 down for `own`.
namespace body_number {
inline constexpr float none = 0;
inline constexpr float answered = 0x1p24F; ///< By the host's sweeper.
} // namespace body_number

/// A batch of balls on straight paths, and the first thing that each meets.
struct Sweeps {
    Chosen active = 0;
    /// A ball that starts within a few skins of a body meets it at once if it moves closer at all.
    /// That holds a resting ball still.
    bool settles = false;
    /// A ball that is sunk in a body, and not moving closer, meets it only if its centre is inside.
    bool by_centre = false;
    Rows from;
    Rows to;
    Row radius;
    Row start; ///< As a share of the scene's span.
    Row end;

    Chosen hit = 0;
    Row order; ///< The share of the path at which it meets; below 0 for one that starts in touch.
    Row body;
    Row part;  ///< The triangle or the wall. With `body`, it settles ties.
    Row share; ///< Of the path at `place`.
    Row skin;
    Rows place; ///< A centre that is just clear of the body.
    Rows point; ///< On the body.
    Rows normal;
    Rows drift; ///< Of that point in the whole span.
};

/// What a sweep's searches write to.
struct SweepScratch {
    BoxTree::Scratch bodies{};
    BoxTree::Scratch triangles{};
    std::vector<Fence> fences{};
};

} // namespace motes::detail
