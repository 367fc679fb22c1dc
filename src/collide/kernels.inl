// All of collision's kernels. It has no guard: each target's namespace includes it.

#include "collide/batch.inl"

#include "collide/search.inl"

#include "collide/distance.inl"

#include "collide/shapes.inl"

#include "collide/approach.inl"

#include "collide/motion.inl"

#include "collide/body_frame.inl"

#include "collide/triangles.inl"

#include "collide/broad_phase.inl"

#include "collide/narrow_phase.inl"

#include "collide/sweep.inl"

#include "collide/holds.inl"

#include "collide/respond.inl"

#include "collide/bypass.inl"

#include "collide/grid.inl"

inline constexpr CollideKernels table{&descend,    &sweep,   &broad_phase, &bypass,
                                      &start_legs, &respond, &finish_legs, &largest_radius,
                                      &find_bins,  &scan};
