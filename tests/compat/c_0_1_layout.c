// What a 64-bit program that was built for 0.1 has in its binary: places, sizes and constants.
#include "check.h"

#include <motes/motes.h>

#define AT(type, field, offset) (offsetof(motes_##type, field) == (offset))

// clang-format off
static void check_simulation(void) {
    CHECK(sizeof(motes_error) == 2048 && AT(error, column, 4) && AT(error, text, 8));
    CHECK(sizeof(motes_vec3) == 12 && AT(vec3, y, 4) && AT(vec3, z, 8));
    CHECK(sizeof(motes_quat) == 16 && AT(quat, y, 4) && AT(quat, z, 8) && AT(quat, w, 12));
    CHECK(sizeof(motes_color) == 16 && AT(color, g, 4) && AT(color, b, 8) && AT(color, a, 12));
    CHECK(sizeof(motes_transform) == 32 && AT(transform, rotation, 12) && AT(transform, scale, 28));
    CHECK(sizeof(motes_bounds) == 24 && AT(bounds, max, 12));
    CHECK(sizeof(motes_mesh_vertex) == 32 && AT(mesh_vertex, normal, 12) &&
          AT(mesh_vertex, u, 24) && AT(mesh_vertex, v, 28));
    CHECK(sizeof(motes_loaders) >= 40 && AT(loaders, user, 8) && AT(loaders, read_file, 16) &&
          AT(loaders, load_image, 24) && AT(loaders, load_mesh, 32));
    CHECK(sizeof(motes_parameter) == 32 && AT(parameter, parts, 8) && AT(parameter, value, 16));
    CHECK(sizeof(motes_world_settings) >= 72 && AT(world_settings, step_rate, 8) &&
          AT(world_settings, max_frame_seconds, 16) && AT(world_settings, max_particles, 24) &&
          AT(world_settings, seed, 32) && AT(world_settings, simd, 40) &&
          AT(world_settings, run_jobs, 48) && AT(world_settings, jobs_user, 56) &&
          AT(world_settings, threads, 64));
    CHECK(sizeof(motes_save_options) >= 16 && AT(save_options, no_checksum, 8));
    CHECK(sizeof(motes_advanced) >= 24 && AT(advanced, steps, 8) &&
          AT(advanced, skipped_seconds, 16));
    CHECK(sizeof(motes_counts) >= 48 && AT(counts, live, 8) && AT(counts, spawned, 16) &&
          AT(counts, died, 24) && AT(counts, dropped, 32) && AT(counts, non_finite, 40));
    CHECK(sizeof(motes_play_options) >= 80 && AT(play_options, position, 8) &&
          AT(play_options, rotation, 20) && AT(play_options, scale, 36) &&
          AT(play_options, detail, 40) && AT(play_options, has_detail, 44) &&
          AT(play_options, has_seed, 45) && AT(play_options, keep_alive, 46) &&
          AT(play_options, seed, 48) && AT(play_options, user_data, 56) &&
          AT(play_options, parameters, 64) && AT(play_options, parameter_count, 72));
    CHECK(sizeof(motes_particle_values) >= 80 && AT(particle_values, id, 8) &&
          AT(particle_values, given, 16) && AT(particle_values, position, 20) &&
          AT(particle_values, velocity, 32) && AT(particle_values, size, 44) &&
          AT(particle_values, color, 48) && AT(particle_values, life, 64) &&
          AT(particle_values, user_data, 72));
    CHECK(sizeof(motes_particle) >= 80 && AT(particle, id, 8) && AT(particle, age, 16) &&
          AT(particle, life, 20) && AT(particle, position, 24) && AT(particle, velocity, 36) &&
          AT(particle, size, 48) && AT(particle, rotation, 52) && AT(particle, color, 56) &&
          AT(particle, user_data, 72));
    CHECK(sizeof(motes_region) >= 56 && AT(region, type, 8) && AT(region, center, 12) &&
          AT(region, radius, 24) && AT(region, box, 28) && AT(region, ignored_layers, 52));
    CHECK(sizeof(motes_chunk) >= 192 && AT(chunk, instance, 8) && AT(chunk, emitter, 16) &&
          AT(chunk, count, 24) && AT(chunk, dt, 32) && AT(chunk, time, 40) &&
          AT(chunk, position, 48) && AT(chunk, velocity, 72) && AT(chunk, life, 96) &&
          AT(chunk, size, 104) && AT(chunk, rotation, 112) && AT(chunk, spin, 120) &&
          AT(chunk, color, 128) && AT(chunk, age, 160) && AT(chunk, id, 168) &&
          AT(chunk, user_data, 176) && AT(chunk, attributes, 184));
}

static void check_bodies_and_drawing(void) {
    CHECK(sizeof(motes_event) >= 96 && AT(event, instance, 8) && AT(event, emitter, 16) &&
          AT(event, particle_id, 24) && AT(event, body_id, 32) && AT(event, user_data, 40) &&
          AT(event, point, 48) && AT(event, normal, 60) && AT(event, velocity, 72) &&
          AT(event, time, 88));
    CHECK(sizeof(motes_ended) >= 32 && AT(ended, instance, 8) && AT(ended, killed, 16) &&
          AT(ended, user_data, 24));
    CHECK(sizeof(motes_geometry) >= 152 && AT(geometry, type, 8) && AT(geometry, center, 12) &&
          AT(geometry, normal, 24) && AT(geometry, from, 36) && AT(geometry, to, 48) &&
          AT(geometry, size, 60) && AT(geometry, rotation, 72) && AT(geometry, radius, 88) &&
          AT(geometry, spacing_x, 92) && AT(geometry, spacing_z, 96) &&
          AT(geometry, columns, 100) && AT(geometry, rows, 104) && AT(geometry, heights, 112) &&
          AT(geometry, vertices, 120) && AT(geometry, vertex_count, 128) &&
          AT(geometry, indices, 136) && AT(geometry, index_count, 144));
    CHECK(sizeof(motes_body_options) >= 56 && AT(body_options, position, 8) &&
          AT(body_options, rotation, 20) && AT(body_options, scale, 36) &&
          AT(body_options, layers, 40) && AT(body_options, id, 48));
    CHECK(sizeof(motes_ray) == 32 && AT(ray, to, 12) && AT(ray, radius, 24) &&
          AT(ray, ignored_layers, 28));
    CHECK(sizeof(motes_ray_hit) >= 56 && AT(ray_hit, body, 8) && AT(ray_hit, fraction, 16) &&
          AT(ray_hit, point, 20) && AT(ray_hit, normal, 32) && AT(ray_hit, body_id, 48));
    CHECK(sizeof(motes_overlap) == 16 && AT(overlap, body_id, 8));
    CHECK(sizeof(motes_sweep_answer) == 40 && AT(sweep_answer, fraction, 4) &&
          AT(sweep_answer, normal, 8) && AT(sweep_answer, velocity, 20) &&
          AT(sweep_answer, body_id, 32));
    CHECK(sizeof(motes_camera) == 136 && AT(camera, projection, 64) && AT(camera, width, 128) &&
          AT(camera, height, 132));
    CHECK(sizeof(motes_perspective_view) >= 56 && AT(perspective_view, eye, 8) &&
          AT(perspective_view, target, 20) && AT(perspective_view, up, 32) &&
          AT(perspective_view, fov_degrees, 44) && AT(perspective_view, near_distance, 48) &&
          AT(perspective_view, far_distance, 52));
    CHECK(sizeof(motes_orthographic_view) >= 56 && AT(orthographic_view, center, 8) &&
          AT(orthographic_view, forward, 20) && AT(orthographic_view, up, 32) &&
          AT(orthographic_view, height, 44) && AT(orthographic_view, depth, 48));
    CHECK(sizeof(motes_billboard) == 32 && AT(billboard, width, 12) && AT(billboard, height, 16) &&
          AT(billboard, rotation, 20) && AT(billboard, color, 24));
    CHECK(sizeof(motes_sprite) == 96 && AT(sprite, right, 12) && AT(sprite, up, 24) &&
          AT(sprite, front, 36) && AT(sprite, color, 48) && AT(sprite, frame, 56) &&
          AT(sprite, next_frame, 72) && AT(sprite, frame_mix, 88) && AT(sprite, erosion, 92));
    CHECK(sizeof(motes_ribbon_vertex) == 32 && AT(ribbon_vertex, u, 12) &&
          AT(ribbon_vertex, v, 16) && AT(ribbon_vertex, erosion, 20) &&
          AT(ribbon_vertex, width, 22) && AT(ribbon_vertex, color, 24));
    CHECK(sizeof(motes_batch) >= 112 && AT(batch, texture, 8) && AT(batch, texture_id, 16) &&
          AT(batch, mesh, 24) && AT(batch, mesh_id, 32) && AT(batch, layout, 40) &&
          AT(batch, source_factor, 44) && AT(batch, destination_factor, 48) &&
          AT(batch, size_in_pixels, 52) && AT(batch, disc, 53) && AT(batch, repeat, 54) &&
          AT(batch, solid, 55) && AT(batch, rounded, 56) && AT(batch, softness, 60) &&
          AT(batch, lighting, 64) && AT(batch, distortion, 68) && AT(batch, erosion_edge, 72) &&
          AT(batch, specular, 76) && AT(batch, shininess, 80) && AT(batch, data, 88) &&
          AT(batch, stride, 96) && AT(batch, count, 104));
    CHECK(sizeof(motes_draw_options) >= 16 && AT(draw_options, keep_unseen, 8));
    CHECK(sizeof(motes_quad_vertex) == 36 && AT(quad_vertex, u, 12) && AT(quad_vertex, v, 16) &&
          AT(quad_vertex, color, 20));
    CHECK(sizeof(motes_triangles) >= 40 && AT(triangles, vertices, 8) &&
          AT(triangles, vertex_count, 16) && AT(triangles, indices, 24) &&
          AT(triangles, index_count, 32));
}

static void check_constants(void) {
    CHECK(MOTES_OK == 0 && MOTES_INVALID_ARGUMENT == 1 && MOTES_STALE_HANDLE == 2 &&
          MOTES_NOT_FOUND == 3 && MOTES_BAD_EFFECT == 4 && MOTES_BAD_SNAPSHOT == 5 &&
          MOTES_BUSY == 6 && MOTES_OUT_OF_MEMORY == 7 && MOTES_INTERNAL_ERROR == 8 &&
          MOTES_GIVEN_POSITION == 1 && MOTES_GIVEN_VELOCITY == 2 && MOTES_GIVEN_SIZE == 4 &&
          MOTES_GIVEN_COLOR == 8 && MOTES_GIVEN_LIFE == 16 && MOTES_GIVEN_USER_DATA == 32 &&
          MOTES_REGION_SPHERE == 0 && MOTES_REGION_BOX == 1 && MOTES_EVENT_HIT == 0 &&
          MOTES_EVENT_BIRTH == 1 && MOTES_EVENT_DEATH == 2 && MOTES_GEOMETRY_PLANE == 0 &&
          MOTES_GEOMETRY_SPHERE == 1 && MOTES_GEOMETRY_CAPSULE == 2 && MOTES_GEOMETRY_BOX == 3 &&
          MOTES_GEOMETRY_WALLS == 4 && MOTES_GEOMETRY_HEIGHT_FIELD == 5 &&
          MOTES_GEOMETRY_TRIANGLES == 6 && MOTES_LAYOUT_BILLBOARD == 0 &&
          MOTES_LAYOUT_SPRITE == 1 && MOTES_LAYOUT_MESH == 2 && MOTES_LAYOUT_RIBBON == 3 &&
          MOTES_BLEND_ZERO == 0 && MOTES_BLEND_ONE == 1 && MOTES_BLEND_SOURCE_COLOR == 2 &&
          MOTES_BLEND_ONE_MINUS_SOURCE_COLOR == 3 && MOTES_BLEND_SOURCE_ALPHA == 4 &&
          MOTES_BLEND_ONE_MINUS_SOURCE_ALPHA == 5 && MOTES_BLEND_DESTINATION_ALPHA == 6 &&
          MOTES_BLEND_ONE_MINUS_DESTINATION_ALPHA == 7 && MOTES_BLEND_DESTINATION_COLOR == 8 &&
          MOTES_BLEND_ONE_MINUS_DESTINATION_COLOR == 9 && MOTES_BLEND_SOURCE_ALPHA_SATURATE == 10);
}
// clang-format on

int main(void) {
    check_constants();
    if (sizeof(void*) != 8) return 0;
    check_simulation();
    check_bodies_and_drawing();
    return 0;
}
