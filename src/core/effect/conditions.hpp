#pragma once

namespace motes::detail {

struct Condition;

/// The conditions of the fields of the public structs. A shape or a module has its own beside its
/// fields.
namespace when {

extern const Condition in_3d, entry, emitter, world_space, spinning, repeating;
extern const Condition single_burst, lasting_burst, in_flight, at_event;
extern const Condition textured, whole_texture, may_wrap, mesh, no_strip, strip, beam;
extern const Condition facing_camera, facing_velocity, facing_axis, has_sides;
extern const Condition alpha_blend, eroding, material_reads;
extern const Condition grid, playing, at_rate, over_life;
extern const Condition ribbon, trail, tiled_strip, changing_beam, forked;
extern const Condition round_mesh, ring_mesh, tall_mesh, open_arc;

} // namespace when
} // namespace motes::detail
