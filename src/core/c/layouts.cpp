#include "core/c/plain_data.hpp"

// The structs and constants that pass between C and C++ with no conversion.
namespace motes::detail::c {

#define MOTES_SAME_PLACE(C, Own, member) static_assert(offsetof(C, member) == offsetof(Own, member))
#define MOTES_SAME_LAYOUT(C, Own, first, second, third)                                            \
    static_assert(sizeof(C) == sizeof(Own));                                                       \
    MOTES_SAME_PLACE(C, Own, first);                                                               \
    MOTES_SAME_PLACE(C, Own, second);                                                              \
    MOTES_SAME_PLACE(C, Own, third)

MOTES_SAME_LAYOUT(motes_billboard, Billboard, width, rotation, color);
MOTES_SAME_LAYOUT(motes_sprite, Sprite, color, frame, erosion);
MOTES_SAME_LAYOUT(motes_ribbon_vertex, RibbonVertex, u, erosion, color);
MOTES_SAME_LAYOUT(motes_ribbon_point, RibbonPoint, u, scale, color);
MOTES_SAME_LAYOUT(motes_quad_vertex, QuadVertex, u, v, color);
MOTES_SAME_LAYOUT(motes_mesh_vertex, MeshVertex, normal, u, v);
MOTES_SAME_LAYOUT(motes_point_light, PointLight, position, range, color);
MOTES_SAME_LAYOUT(motes_force_field, ForceField, falloff, vortex, acceleration);
MOTES_SAME_LAYOUT(motes_particle_event, ParticleEvent, emitter, body_id, time);
MOTES_SAME_LAYOUT(motes_particle_event, ParticleEvent, point, velocity, color);
MOTES_SAME_LAYOUT(motes_ended_event, Ended, instance, user_data, killed);
static_assert(offsetof(Instance, id) == 0);

#undef MOTES_SAME_LAYOUT
#undef MOTES_SAME_PLACE

static_assert(MOTES_LAYOUT_RIBBON_POINTS == to_c(Layout::ribbon_points));
static_assert(MOTES_BLEND_SOURCE_ALPHA_SATURATE == to_c(BlendFactor::source_alpha_saturate));
static_assert(MOTES_ATTRIBUTE_ANGLE == to_c(AttributeKind::angle));
static_assert(MOTES_TYPE_FLOAT16 == to_c(AttributeType::float16));
static_assert(MOTES_STREAM_EXTRAS == to_c(VertexStream::extras));
static_assert(MOTES_STREAM_MESH_COLORS == to_c(ShaderInput::Source::mesh_colors));
static_assert(MOTES_SAMPLER_SCENE == to_c(ShaderSampler::Role::scene));

} // namespace motes::detail::c
