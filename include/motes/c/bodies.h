#ifndef MOTES_C_BODIES_H
#define MOTES_C_BODIES_H

// Bodies, which particles with a `collide` module hit.
// It is a part of motes/motes.h, whose rules hold.

#include <motes/c/emitter.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C.

/// Names a body in the world that made it. It is never 0, and never used twice unless the world is
/// restored. A world cannot tell another's handle from its own: keep each with its world.
typedef uint64_t motes_body;

enum {
    MOTES_GEOMETRY_PLANE = 0,   ///< `center`, `normal`. Solid behind its face.
    MOTES_GEOMETRY_SPHERE = 1,  ///< `center`, `radius`.
    MOTES_GEOMETRY_CAPSULE = 2, ///< `from`, `to`, `radius`.
    MOTES_GEOMETRY_BOX = 3,     ///< `center`, `size`, `rotation`.
    MOTES_GEOMETRY_WALLS = 4,   ///< `center`, `size`, `rotation`. All outside the box is solid.
    MOTES_GEOMETRY_HEIGHT_FIELD = 5, ///< `columns`, `rows`, `heights`, and the spacings.
    MOTES_GEOMETRY_TRIANGLES = 6     ///< `vertices`, `indices`, and their counts.
};

/// The shape of a body, in its own space. Only the fields of its type are read.
typedef struct motes_geometry {
    size_t struct_size;
    uint32_t type;
    motes_vec3 center, normal, from, to;
    motes_vec3 size;     ///< Full widths.
    motes_quat rotation; ///< By default none.
    float radius;
    float spacing_x, spacing_z; ///< By default 1.
    uint32_t columns, rows;
    const float* heights; ///< Row by row. Columns run along x, and rows along z.
    const motes_vec3* vertices;
    size_t vertex_count;
    const uint32_t* indices; ///< Three for each triangle.
    size_t index_count;
} motes_geometry;

typedef struct motes_body_options {
    size_t struct_size;
    motes_vec3 position;
    motes_quat rotation; ///< By default none.
    float scale;         ///< By default 1.
    /// Only particles and queries whose mask shares a bit with this meet the body; by default 1.
    uint32_t layers;
    uint64_t id; ///< The host's own number for the body, for events and queries.
} motes_body_options;

/// Adds a body with a copy of the geometry. `options` and `body` may be null. On failure, `*body`
/// is 0.
motes_status motes_world_add_body(motes_world* world, const motes_geometry* geometry,
                                  const motes_body_options* options, motes_body* body,
                                  motes_error* error);
size_t motes_world_body_count(const motes_world* world);

motes_status motes_body_remove(motes_world* world, motes_body body);
/// Sets the body's pose at the end of the next `advance` or `step`. It pushes the particles in its
/// way.
motes_status motes_body_move(motes_world* world, motes_body body, const motes_transform* to);
/// Sets the body's position at the end of the next `advance` or `step`, and keeps its rotation and
/// scale. It pushes the particles in its way.
motes_status motes_body_move_to(motes_world* world, motes_body body, motes_vec3 position);
/// Moves the body without passing through the places in between.
motes_status motes_body_teleport(motes_world* world, motes_body body, const motes_transform* to);
/// Gives the body another geometry, and keeps its handle, id, layers and pose.
motes_status motes_body_reshape(motes_world* world, motes_body body, const motes_geometry* geometry,
                                motes_error* error);
/// Sets the body's layers. Only particles and queries whose mask shares a bit with them meet it.
motes_status motes_body_set_layers(motes_world* world, motes_body body, uint32_t layers);
/// The pose that the host last gave the body, which is the one that queries see.
motes_status motes_body_transform(const motes_world* world, motes_body body,
                                  motes_transform* transform);

/// The path of a raycast, or with a radius of a sphere cast.
typedef struct motes_ray {
    motes_vec3 from, to;
    float radius;
    uint32_t ignored_layers;
} motes_ray;

typedef struct motes_ray_hit {
    size_t struct_size;
    motes_body body;
    float fraction; ///< The share of the way to the hit; 0 for a ray that starts inside.
    motes_vec3 point, normal;
    uint64_t body_id;
} motes_ray_hit;

/// A raycast: the nearest body along the ray. MOTES_NOT_FOUND if there is none.
motes_status motes_world_cast(const motes_world* world, const motes_ray* ray, motes_ray_hit* hit);

typedef struct motes_overlap {
    motes_body body;
    uint64_t body_id;
} motes_overlap;

/// The bodies that touch the region. `*count` gets how many, which may be more than `capacity`.
motes_status motes_world_overlaps(const motes_world* world, const motes_region* region,
                                  motes_overlap* overlaps, size_t capacity, size_t* count);

typedef struct motes_sweep_answer {
    bool hit;
    float fraction;      ///< The share of the way to the hit, from 0 to 1.
    motes_vec3 normal;   ///< Out of the body. Not zero.
    motes_vec3 velocity; ///< The velocity of the body's surface at the hit.
    uint64_t body_id;
} motes_sweep_answer;

/// A game's own physics, asked about particles' paths. It fills in the answer of each ray that hits
/// something; all the answers start as misses.
typedef void (*motes_sweeper)(void* user, const motes_ray* rays, motes_sweep_answer* answers,
                              size_t count);

/// Lets the game's own physics answer for particles' paths, beside the bodies. Null removes the
/// sweeper.
motes_status motes_world_set_sweeper(motes_world* world, motes_sweeper sweeper, void* user);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
