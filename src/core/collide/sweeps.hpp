#pragma once

#include "core/collide/batch.hpp"
#include "core/collide/bvh.hpp"
#include "core/collide/scene.hpp"

namespace motes::detail {

/// A ball is kept a skin away from a body, so that rounding never takes it through. The skin is
/// this share of the largest coordinate involved: 8 to 16 of its last bits.
inline constexpr float skin_share = 0x1p-20F;

/// Coordinates count as at least this large, so that a skin is never 0.
inline constexpr float min_extent = 0.01F;

// A ball meets a body at a gap of one skin, and is left at two. One that is within one and a half
// is lifted to two, and one that is within three counts as resting.
inline constexpr float resting_skins = 2;
inline constexpr float lifted_skins = 1.5F;
inline constexpr float settling_skins = 3;

/// The chords of a path may meet a turning body from this share of its reach beyond it.
inline constexpr float chord_share = 0x1p-6F;

/// When a ball that starts near a body meets it at once. The gaps are those of `Path`.
struct SweepRule {
    float sunk_skins;
    float sunk_radii;
    float close_skins;
    float wanted_skins;
};

namespace sweep_rule {
inline constexpr float never = 1e20F;

/// If it is sunk in the body, or within a skin and moving closer.
inline constexpr SweepRule cast{1, 0, 1, -never};

/// As `cast`, but it counts as sunk only if its centre is inside.
inline constexpr SweepRule by_centre{1, 1, 1, -never};

/// Only if it is within a skin and moving closer.
inline constexpr SweepRule check{never, 0, 1, -never};

/// If it is within a skin, and moves without getting clear. So rounding cannot wear a gap away.
inline constexpr SweepRule keep_clear{never, 0, 1, 1};

/// As `keep_clear`, but a quarter of a skin will do.
inline constexpr SweepRule last_resort{never, 0, 1, 0.25F};

/// As `keep_clear`, and if it is sunk, or resting and moving closer at all: that holds it still.
inline constexpr SweepRule settle{1, 0, settling_skins, 1};
} // namespace sweep_rule

/// A batch of balls on straight paths, and the first thing that each meets.
struct Sweeps {
    Chosen active = 0;
    SweepRule rule = sweep_rule::cast;
    Rows from;
    Rows to;
    Row radius;
    Row start; ///< As a share of the scene's span.
    Row end;
    /// The `BodyMotion::bend` of what carries it. Its path is straight in the frame of such a body.
    Row carried_bend;
    Row sag; ///< How far from the straight line that may take it.

    Chosen hit = 0;
    Chosen cramped = 0; ///< The hits whose `gap` is too small to go on from.
    /// The hits whose `place` is not known to be clear of other bodies. The next path then starts
    /// where this one did.
    Chosen held_back = 0;
    Row order; ///< The share of the path at which it meets; below 0 for one that starts in touch.
    Row body;
    Row part;  ///< The triangle or the wall. With `body`, it settles ties.
    Row share; ///< Of the path at `place`.
    Row gap;   ///< Between the ball there and the body.
    Row skin;
    Row stretch; ///< Of those two, by the slant at which the plane of a 2D effect cuts the body.
    Row bend;    ///< The body's.
    Rows place;  ///< On the path, just before the hit.
    Rows point;  ///< On the body.
    Rows normal;
    Rows drift; ///< The body's velocity at `place`, in units a span.

    // Of a body that bends, as in `LastPlane`.
    Rows last_normal;
    Rows carried;
    Rows last_drift;
    Rows spin;
    Row travel; ///< At most how far its points at `place` go in the span.
};

/// What a sweep's searches write to.
struct SweepScratch {
    Bvh::Scratch bodies{};
    Bvh::Scratch triangles{};
};

} // namespace motes::detail
