// Makes every call of motes.h as the docs of 0.1 show.
#include "check.h"

#include <motes/motes.h>

#include <string.h>

#define OK(call) CHECK((call) == MOTES_OK)

static const char gun_text[] =
    "{\"motes\": 1, \"parameters\": {\"heat\": 2, \"wind\": [0, 0, 0], \"tint\": \"#f00\"},"
    " \"emitters\": [{\"name\": \"shots\", \"report\": {\"birth\": true, \"death\": true},"
    "  \"start\": {\"life\": \"heat\", \"velocity\": \"wind\", \"color\": \"tint\","
    "              \"attributes\": {\"charge\": 3}},"
    "  \"update\": [{\"type\": \"callback\", \"name\": \"steer\"},"
    "               {\"type\": \"collide\", \"response\": \"kill\", \"report\": true}]}]}";

static const motes_transform raised = {{0, 2, 0}, {0, 0, 0, 1}, 1};

static bool read_gun(void* user, const char* path, motes_buffer* bytes) {
    CHECK(strcmp(path, user) == 0);
    OK(motes_buffer_resize(bytes, strlen(gun_text)));
    memcpy(motes_buffer_data(bytes), gun_text, motes_buffer_size(bytes));
    return true;
}

static bool load_image(void* user, const char* source, uint32_t* width, uint32_t* height,
                       motes_buffer* pixels) {
    return user != NULL && motes_generate_texture(source, width, height, pixels) == MOTES_OK;
}

static bool load_mesh(void* user, const char* source, motes_buffer* vertices,
                      motes_buffer* indices) {
    return user != NULL && motes_generate_mesh(source, vertices, indices) == MOTES_OK;
}

static const motes_loaders loaders = {sizeof loaders, "gun.json", read_gun, load_image, load_mesh};

static void use_images(void) {
    motes_buffer *first, *second;
    uint32_t width, height;
    OK(motes_buffer_create(&first));
    OK(motes_buffer_create(&second));
    CHECK(load_image(first, "builtin:glow", &width, &height, first));
    CHECK(width > 0 && motes_buffer_size(first) == (size_t)4 * width * height);
    CHECK(load_mesh(first, "builtin:cube", first, second));
    CHECK(motes_buffer_size(second) == 36 * sizeof(uint32_t));
    const motes_mesh_vertex* corner = motes_buffer_data(first);
    CHECK_NEAR(fabsf(corner->position.x), 0.5);
    motes_buffer_destroy(first);
    motes_buffer_destroy(second);
}

static motes_effect* use_effects(void) {
    motes_effect* effect;
    motes_error error;
    CHECK(strchr(motes_version(), '.') != NULL && motes_status_text(MOTES_BUSY)[0] != 0);
    OK(motes_effect_load_preset(motes_preset_name(0), &effect, &error));
    motes_effect_destroy(effect);
    CHECK(motes_effect_read("\n ?", 3, "a.json", NULL, &effect, &error) == MOTES_BAD_EFFECT);
    CHECK(error.line == 2 && error.column == 2 && strncmp(error.text, "a.json:2:2: ", 12) == 0);

    OK(motes_effect_load("gun.json", &loaders, &effect, &error));
    size_t emitter = 9;
    OK(motes_effect_find_emitter(effect, motes_effect_emitter_name(effect, 0), &emitter));
    CHECK(emitter == 0 && motes_effect_emitter_count(effect) == 1);
    CHECK(motes_effect_dimensions(effect) == 3);
    motes_parameter tint;
    OK(motes_effect_parameter(effect, 2, &tint));
    CHECK(strcmp(tint.name, "tint") == 0 && tint.parts == 4 && tint.value[0] == 1);
    CHECK(motes_effect_parameter(effect, 3, &tint) == MOTES_NOT_FOUND);
    return effect;
}

static void use_instances(motes_world* world, const motes_effect* gun) {
    const motes_parameter heat = {"heat", 1, {5}};
    const motes_play_options options = {.struct_size = sizeof options,
                                        .position = {1, 0, 0},
                                        .rotation =
                                            motes_rotation_about((motes_vec3){0, 0, 1}, 180),
                                        .scale = 2,
                                        .detail = 0.5F,
                                        .has_detail = true,
                                        .has_seed = true,
                                        .keep_alive = true,
                                        .seed = 7,
                                        .user_data = 42,
                                        .parameters = &heat,
                                        .parameter_count = 1};
    motes_instance it;
    motes_transform pose;
    OK(motes_world_play(world, gun, &options, &it, NULL));
    OK(motes_instance_transform(world, it, &pose));
    CHECK(pose.position.x == 1 && pose.scale == 2 && fabsf(pose.rotation.z) > 0.99F);
    OK(motes_instance_move(world, it, &raised));
    OK(motes_instance_move_to(world, it, raised.position));
    OK(motes_instance_teleport(world, it, &raised));
    OK(motes_instance_teleport_to(world, it, (motes_vec3){0, 3, 0}));
    OK(motes_world_shift_origin(world, (motes_vec3){0, 1, 0}));
    OK(motes_instance_transform(world, it, &pose));
    CHECK(pose.position.y == 4);

    motes_advanced advanced = {.struct_size = sizeof advanced};
    double age;
    OK(motes_instance_restart(world, it));
    OK(motes_instance_set_detail(world, it, 1));
    OK(motes_instance_set_time_scale(world, it, 2));
    OK(motes_world_advance(world, 0.75, &advanced));
    CHECK(advanced.steps == 50 && advanced.skipped_seconds == 0.25);
    OK(motes_instance_set_paused(world, it, true));
    OK(motes_world_step(world));
    OK(motes_instance_age(world, it, &age));
    CHECK_NEAR(age, 1);
    CHECK(motes_world_step_count(world) == 51);
    CHECK(motes_instance_hash(world, it) != 0 && motes_world_hash(world) != 0);

    motes_ended ended = {.struct_size = sizeof ended};
    OK(motes_instance_stop(world, it));
    OK(motes_instance_kill(world, it));
    OK(motes_world_step(world));
    OK(motes_world_ended(world, 0, &ended));
    CHECK(motes_world_ended_count(world) == 1 && !motes_instance_is_playing(world, it));
    CHECK(ended.instance == it && ended.killed && ended.user_data == 42);
    CHECK(motes_instance_stop(world, it) == MOTES_STALE_HANDLE);
}

static void use_particles(motes_world* world, motes_instance it) {
    OK(motes_instance_set_number(world, it, "heat", 4));
    OK(motes_instance_set_vector(world, it, "wind", (motes_vec3){0, 0, 6}));
    OK(motes_instance_set_color(world, it, "tint", (motes_color){0, 1, 0, 1}));
    OK(motes_world_step(world));
    motes_particle_values values[2] = {
        {.struct_size = sizeof *values, .given = MOTES_GIVEN_POSITION, .position = {9, 0, 0}},
        {.id = 1,
         .given = MOTES_GIVEN_VELOCITY | MOTES_GIVEN_SIZE | MOTES_GIVEN_COLOR | MOTES_GIVEN_LIFE |
                  MOTES_GIVEN_USER_DATA,
         .size = 2,
         .color = {0, 0, 1, 1},
         .life = 8,
         .user_data = 5}};
    size_t count;
    OK(motes_emitter_add(world, it, 0, values, 2, &count));
    CHECK(count == 2);
    values[1].size = 3;
    OK(motes_emitter_change(world, it, 0, values, 2, &count));
    CHECK(count == 2);

    motes_particle found = {.struct_size = sizeof found};
    motes_region near = {.struct_size = sizeof near, .type = MOTES_REGION_SPHERE, .radius = 1};
    OK(motes_emitter_particles(world, it, 0, &near, &found, 1, &count));
    CHECK(count == 1 && found.id == 1 && found.size == 3 && found.life == 8);
    CHECK(found.color.b == 1 && found.user_data == 5 && found.velocity.z == 0);
    near.type = MOTES_REGION_BOX;
    near.box = (motes_bounds){{8, -1, -1}, {10, 1, 1}};
    OK(motes_emitter_particles(world, it, 0, &near, &found, 1, &count));
    CHECK(found.position.x == 9 && found.life == 4 && found.velocity.z == 6 && found.color.g == 1);
    OK(motes_instance_bounds(world, it, &near.box));
    CHECK(near.box.min.x < 0 && near.box.max.x > 9 && motes_world_particle_bytes(world) > 0);

    const uint64_t ids[] = {0, 1};
    motes_counts counts[3] = {{.struct_size = sizeof *counts}};
    counts[1] = counts[2] = counts[0];
    OK(motes_emitter_remove(world, it, 0, ids, 2, &count));
    OK(motes_emitter_counts(world, it, 0, &counts[0]));
    OK(motes_instance_counts(world, it, &counts[1]));
    OK(motes_world_counts(world, &counts[2]));
    for (int i = 0; i < 3; ++i)
        CHECK(counts[i].live == 0 && counts[i].spawned == 2 && counts[i].died == 2);
}

static void use_bodies(motes_world* world) {
    static const float heights[] = {0, 0, 0, 0};
    static const motes_vec3 corners[] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}};
    static const uint32_t triangle[] = {0, 1, 2};
    // The height at which each type meets a ray that comes down at x = z = 0.25.
    static const float tops[] = {0, 0.5F, 1.5F, 1, -9, 0, 0};
    motes_geometry form = {.struct_size = sizeof form,
                           .center = {0.25F, 0, 0.25F},
                           .normal = {0, 1, 0},
                           .from = {0.25F, 0, 0.25F},
                           .to = {0.25F, 1, 0.25F},
                           .radius = 0.5F,
                           .columns = 2,
                           .rows = 2,
                           .heights = heights,
                           .vertices = corners,
                           .vertex_count = 3,
                           .indices = triangle,
                           .index_count = 3};
    const motes_body_options options = {.struct_size = sizeof options, .layers = 2, .id = 8};
    const motes_ray down = {{0.25F, 8, 0.25F}, {0.25F, -8, 0.25F}, 0, 1};
    for (form.type = MOTES_GEOMETRY_PLANE; form.type <= MOTES_GEOMETRY_TRIANGLES; ++form.type) {
        motes_body body;
        motes_transform pose;
        motes_ray_hit hit = {.struct_size = sizeof hit};
        form.size = (motes_vec3){2, form.type == MOTES_GEOMETRY_WALLS ? 18 : 2, 2};
        OK(motes_world_add_body(world, &form, &options, &body, NULL));
        OK(motes_body_reshape(world, body, &form, NULL));
        OK(motes_body_move(world, body, &raised));
        OK(motes_body_move_to(world, body, raised.position));
        OK(motes_body_teleport(world, body, &raised));
        OK(motes_body_transform(world, body, &pose));
        OK(motes_world_cast(world, &down, &hit));
        CHECK_NEAR(hit.point.y, pose.position.y + tops[form.type]);
        CHECK_NEAR(hit.fraction, (8 - hit.point.y) / 16);
        CHECK(hit.body == body && hit.body_id == 8 && hit.normal.y > 0.99F);

        const motes_region there = {.struct_size = sizeof there, .center = hit.point, .radius = 1};
        motes_overlap touched;
        size_t count;
        OK(motes_world_overlaps(world, &there, &touched, 1, &count));
        CHECK(count == motes_world_body_count(world) && touched.body == body);
        OK(motes_body_set_layers(world, body, 1));
        CHECK(motes_world_cast(world, &down, &hit) == MOTES_NOT_FOUND);
        OK(motes_body_remove(world, body));
    }
}

static void steer(void* user, const motes_chunk* chunk) {
    CHECK(chunk->instance == *(motes_instance*)user && chunk->emitter == 0);
    CHECK_NEAR(chunk->dt, 0.01);
    CHECK(motes_chunk_attribute(chunk, "charge", 1) == NULL);
    for (size_t i = 0; i < chunk->count; ++i)
        chunk->velocity[2][i] = motes_chunk_attribute(chunk, "charge", 0)[i];
}

// The game's own physics has a wall at z = 1.
static void sweep(void* user, const motes_ray* rays, motes_sweep_answer* answers, size_t count) {
    for (size_t i = 0; i < count; ++i) {
        if (rays[i].to.z < 1) continue;
        const float fraction = (1 - rays[i].from.z) / (rays[i].to.z - rays[i].from.z);
        answers[i] = (motes_sweep_answer){true, fraction, {0, 0, -1}, {0, 0, 0}, *(uint64_t*)user};
    }
}

static void use_events(motes_world* world, motes_instance it) {
    uint64_t wall = 6;
    const motes_particle_values shot = {.struct_size = sizeof shot};
    const double start = (double)motes_world_step_count(world) / 100;
    OK(motes_world_set_callback(world, "steer", steer, &it));
    OK(motes_world_set_sweeper(world, sweep, &wall));
    OK(motes_emitter_add(world, it, 0, &shot, 1, NULL));
    OK(motes_world_advance(world, 0.5, NULL));
    CHECK(motes_world_event_count(world, MOTES_EVENT_BIRTH) > 0);
    CHECK(motes_world_event_count(world, MOTES_EVENT_DEATH) == 1);
    motes_event hit = {.struct_size = sizeof hit};
    OK(motes_world_event(world, MOTES_EVENT_HIT, 0, &hit));
    CHECK(hit.instance == it && hit.particle_id == 2 && hit.body_id == wall && hit.normal.z == -1);
    CHECK_NEAR(hit.point.z, 1);
    CHECK_NEAR(hit.velocity.z, 3);
    CHECK_NEAR(hit.time - start, 1 / 3.0);
    OK(motes_world_set_callback(world, "steer", NULL, NULL));
    OK(motes_world_set_sweeper(world, NULL, NULL));
}

static void use_drawing(motes_world* world, motes_instance it) {
    const motes_perspective_view deep = {
        .struct_size = sizeof deep, .eye = {0, 0, 9}, .fov_degrees = 90};
    const motes_orthographic_view flat = {
        .struct_size = sizeof flat, .center = {50, 0, 0}, .height = 4};
    motes_camera camera;
    OK(motes_perspective_camera(&deep, 200, 100, &camera));
    CHECK_NEAR(camera.view[14], -9);
    CHECK_NEAR(camera.projection[5], 1);
    OK(motes_orthographic_camera(&flat, 200, 100, &camera));
    CHECK(camera.width == 200 && camera.projection[5] == 0.5F);

    const motes_particle_values one = {.struct_size = sizeof one};
    const motes_draw_options all = {sizeof all, true};
    const motes_draw_list* list;
    motes_batch batch = {.struct_size = sizeof batch};
    OK(motes_emitter_add(world, it, 0, &one, 1, NULL));
    OK(motes_world_draw_list(world, &camera, NULL, &list));
    CHECK(motes_draw_list_count(list) == 0);
    OK(motes_world_draw_list(world, &camera, &all, &list));
    OK(motes_draw_list_batch(list, 0, &batch));
    CHECK(strcmp(batch.texture, "builtin:soft") == 0 && batch.layout == MOTES_LAYOUT_BILLBOARD);
    CHECK(batch.source_factor == MOTES_BLEND_ONE && batch.count == 1 && batch.stride == 32);
    const motes_billboard* record = batch.data;
    CHECK(record->width == 1 && motes_unpack_half(record->color[1]) == 1);

    motes_quads* quads;
    motes_triangles mesh = {.struct_size = sizeof mesh};
    OK(motes_quads_create(&loaders, &quads));
    OK(motes_quads_build(quads, list));
    OK(motes_quads_batch(quads, 0, &mesh));
    CHECK(mesh.vertex_count == 4 && mesh.index_count == 6);
    CHECK_NEAR(fabsf(mesh.vertices[mesh.indices[0]].position.x), 0.5);
    motes_quads_destroy(quads);
}

static void use_snapshots(motes_world* world) {
    motes_effect *fire, *smoke;
    motes_buffer* bytes;
    motes_instance it;
    motes_error error;
    OK(motes_effect_load_preset("fire", &fire, NULL));
    OK(motes_effect_load_preset("smoke", &smoke, NULL));
    OK(motes_buffer_create(&bytes));
    OK(motes_world_play(world, fire, NULL, &it, NULL));
    OK(motes_instance_seek(world, it, 0.5, &error));
    const uint64_t then = motes_instance_hash(world, it);

    const motes_save_options quick = {sizeof quick, true};
    OK(motes_instance_save(world, it, &quick, bytes, &error));
    OK(motes_world_step(world));
    OK(motes_instance_restore(world, it, motes_buffer_data(bytes), motes_buffer_size(bytes),
                              &error));
    CHECK(motes_instance_hash(world, it) == then);

    OK(motes_world_save(world, NULL, bytes, &error));
    OK(motes_world_swap_effect(world, fire, smoke, &error));
    OK(motes_instance_swap_effect(world, it, smoke, &error));
    const void* saved = motes_buffer_data(bytes);
    CHECK(motes_world_restore(world, saved, motes_buffer_size(bytes), NULL, 0, &error) ==
          MOTES_BAD_SNAPSHOT);
    CHECK(motes_instance_hash(world, it) != then && error.text[0] != 0);
    OK(motes_world_restore(world, saved, motes_buffer_size(bytes), &fire, 1, &error));
    CHECK(motes_instance_hash(world, it) == then);
    motes_buffer_destroy(bytes);
    motes_effect_destroy(smoke);
    motes_effect_destroy(fire);
}

static void run_backwards(void* user, size_t count, motes_task task, void* context) {
    CHECK(count <= *(size_t*)user);
    while (count > 0) task(context, --count);
}

int main(void) {
    size_t threads = 4;
    use_images();
    motes_effect* gun = use_effects();
    const motes_world_settings settings = {.struct_size = sizeof settings,
                                           .step_rate = 100,
                                           .max_frame_seconds = 0.5,
                                           .max_particles = 1000,
                                           .seed = 3,
                                           .simd = motes_simd_target(0),
                                           .run_jobs = run_backwards,
                                           .jobs_user = &threads,
                                           .threads = threads};
    motes_world* world;
    motes_instance it;
    OK(motes_world_create(&settings, &world, NULL));
    OK(motes_world_set_time_scale(world, 1));
    OK(motes_world_set_detail(world, 1));
    use_instances(world, gun);
    use_bodies(world);
    OK(motes_world_play(world, gun, NULL, &it, NULL));
    motes_effect_destroy(gun);
    use_particles(world, it);
    use_events(world, it);
    use_drawing(world, it);
    use_snapshots(world);
    motes_world_destroy(world);
    return 0;
}
