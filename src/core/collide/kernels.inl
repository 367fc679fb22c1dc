// All of collision's kernels. It has no guard: each target's namespace includes it.

#include "core/collide/batch.inl"

#include "core/collide/search.inl"

#include "core/collide/distance.inl"

#include "core/collide/shapes.inl"

#include "core/collide/approach.inl"

#include "core/collide/motion.inl"

#include "core/collide/body_frame.inl"

#include "core/collide/triangles.inl"

#include "core/collide/candidates.inl"

#include "core/collide/broad_phase.inl"

#include "core/collide/narrow_phase.inl"

#include "core/collide/sweep.inl"

#include "core/collide/holds.inl"

#include "core/collide/respond.inl"

#include "core/collide/grid.inl"

inline constexpr CollideKernels table{
    &descend,    &sweep,   &path_bounds, &keep_occupied,  &broad_phase, &gather,    &scatter,
    &start_legs, &respond, &finish_legs, &largest_radius, &find_bins,   &add_pushes};
