// Makes the calls that fit a world into a host's scene.
#include "check.h"

#include <motes/material.h>
#include <motes/motes.h>

#include <string.h>

#define OK(call) CHECK((call) == MOTES_OK)

static const char* const lamp_text =
    "{\"motes\": 1, \"parameters\": {\"heat\": 1, \"aim\": [0, 1, 0], \"glow\": \"#fff\"},"
    "\"emitters\": [{\"emit\": {\"rate\": 60}, \"start\": {\"color\": [4, 2, 0, 1]},"
    "  \"report\": {\"birth\": true}},"
    " {\"emit\": {\"bursts\": [{\"count\": 1}]}, \"start\": {\"life\": 9, \"size\": 6},"
    "  \"draw\": {\"type\": \"light\"}}]}";

static motes_effect* lamp;
static int zones, open_zones;

static void begin_zone(void* user, const char* zone, const char* effect) {
    CHECK(user == &zones && strncmp(zone, "motes::", 7) == 0 && effect != NULL);
    ++zones;
    ++open_zones;
}

static void end_zone(void* user) {
    CHECK(user == &zones && open_zones-- > 0);
}

static motes_info info_of(const motes_world* world, motes_instance it) {
    motes_info info = {.struct_size = sizeof info};
    OK(motes_instance_info(world, it, &info));
    return info;
}

static void set_and_read_back(motes_world* world, motes_instance it) {
    OK(motes_instance_set_visible(world, it, false));
    OK(motes_instance_set_emitting(world, it, false));
    OK(motes_instance_set_priority(world, it, 2));
    OK(motes_instance_set_layer(world, it, -3));
    OK(motes_instance_set_sort_key(world, it, 4));
    OK(motes_instance_set_camera_mask(world, it, 5));
    const motes_info info = info_of(world, it);
    CHECK(!info.visible && !info.emitting && !info.paused && strcmp(info.effect_name, "lamp") == 0);
    CHECK(info.priority == 2 && info.layer == -3 && info.sort_key == 4 && info.camera_mask == 5);

    motes_modifiers modifiers = {.struct_size = sizeof modifiers, .scale_forces = true};
    OK(motes_instance_set_modifiers(world, it, &modifiers));
    OK(motes_instance_set_tint(world, it, (motes_color){1, 0, 0, 1}));
    OK(motes_instance_set_opacity(world, it, 0.5F));
    OK(motes_instance_set_mirror(world, it, true));
    OK(motes_instance_set_axis_scale(world, it, (motes_vec3){1, 2, 3}));
    OK(motes_instance_modifiers(world, it, &modifiers));
    CHECK(modifiers.tint.g == 0 && modifiers.opacity == 0.5F && modifiers.axis_scale.z == 3);
    CHECK(modifiers.mirror && modifiers.scale_forces);
    CHECK(motes_instance_set_opacity(world, it, -1) == MOTES_INVALID_ARGUMENT);

    const motes_parameter_id aim = motes_parameter_id_of("aim");
    float value[4] = {1, 2, 3};
    OK(motes_instance_set_parameter(world, it, aim, value, 3));
    OK(motes_instance_parameter(world, it, motes_parameter_id_of("glow"), value, 4));
    CHECK(value[2] == 1 && value[3] == 1);
    OK(motes_instance_parameter(world, it, aim, value, 3));
    CHECK(value[2] == 3);
    CHECK(motes_instance_parameter(world, it, aim, value, 1) == MOTES_NOT_FOUND);
    CHECK(motes_instance_set_parameter(world, it, aim, value, 2) == MOTES_INVALID_ARGUMENT);

    motes_vec3 wind;
    OK(motes_world_set_wind(world, (motes_vec3){0, 0, 7}));
    OK(motes_world_wind(world, &wind));
    CHECK(wind.z == 7);
    OK(motes_world_set_force_fields(world, &(motes_force_field){.radius = 2, .vortex = 1}, 1));
}

static void emit_from_a_mesh(motes_world* world, motes_instance it) {
    const motes_vec3 corners[] = {{0, 5, 0}, {0, 5, 1}, {1, 5, 0}};
    const uint32_t indices[] = {0, 1, 2};
    OK(motes_instance_set_emission_mesh(world, it, corners, 3, indices, 3));
    OK(motes_world_advance(world, 0.1, NULL));
    size_t count;
    const motes_particle_event* births = motes_world_events(world, MOTES_EVENT_BIRTH, &count);
    CHECK(count >= 5 && births[count - 1].instance == it && births[count - 1].color.r == 4);
    CHECK_NEAR(births[count - 1].point.y, 5);
}

static void keep_to_a_budget(motes_world* world) {
    motes_effect* fire;
    motes_instance it;
    OK(motes_effect_load_preset("fire", &fire, NULL));
    OK(motes_world_play(world, fire, NULL, &it, NULL));
    const motes_budget budget = {.struct_size = sizeof budget,
                                 .max_instances = 1,
                                 .at_cap = MOTES_AT_CAP_REFUSE,
                                 .sleep_distance = 50};
    OK(motes_world_set_budget(world, fire, &budget));
    CHECK(motes_world_play(world, fire, NULL, NULL, NULL) == MOTES_OVER_BUDGET);
    motes_instance found[2];
    size_t count;
    OK(motes_world_instances(world, fire, found, 2, &count));
    CHECK(count == 1 && found[0] == it);

    OK(motes_world_set_measuring(world, true));
    OK(motes_instance_set_asleep(world, it, false));
    const motes_perspective_view view = {.struct_size = sizeof view, .eye = {0, 0, 99}};
    motes_camera far;
    OK(motes_perspective_camera(&view, 4, 4, &far));
    OK(motes_world_set_viewers(world, &far, 1));
    OK(motes_world_advance(world, 0.25, NULL));
    CHECK(info_of(world, it).asleep);
    motes_effect_cost costs[2] = {{.struct_size = sizeof costs[0]}};
    OK(motes_world_take_costs(world, costs, 2, &count));
    CHECK(count == 2 && costs[0].asleep + costs[1].asleep == 1);
    CHECK(strcmp(costs[costs[1].asleep].effect_name, motes_effect_name(fire)) == 0);
    motes_effect_destroy(fire);
}

static void plan_a_draw_call(const motes_draw_list* list, const motes_batch* batch) {
    motes_attribute attribute = {.struct_size = sizeof attribute};
    OK(motes_batch_attribute(batch, 0, &attribute));
    CHECK(strcmp(attribute.name, "position") == 0 && attribute.kind == MOTES_ATTRIBUTE_POINT);
    OK(motes_batch_find_attribute(batch, "color", &attribute));
    CHECK(attribute.offset == offsetof(motes_billboard, color) &&
          attribute.type == MOTES_TYPE_FLOAT16);

    const motes_shader_options foggy = {.struct_size = sizeof foggy, .fog = true};
    CHECK(motes_batch_shader_key(batch, NULL) != motes_batch_shader_key(batch, &foggy));
    motes_shader* shader;
    motes_input input = {.struct_size = sizeof input};
    motes_sampler sampler = {.struct_size = sizeof sampler};
    motes_texture texture = {.struct_size = sizeof texture};
    OK(motes_shader_create(batch, NULL, &shader));
    OK(motes_shader_input(shader, 0, &input));
    CHECK(input.stream == MOTES_STREAM_RECORDS &&
          strstr(motes_shader_vertex(shader), "gl_Position"));
    OK(motes_shader_sampler(shader, 0, &sampler));
    CHECK(strstr(motes_shader_fragment(shader), sampler.name) != NULL);
    OK(motes_batch_texture(batch, sampler.texture, &texture));
    CHECK(texture.id == batch->texture_id && texture.premultiplied);
    motes_shader_destroy(shader);

    motes_render_state state = {.struct_size = sizeof state};
    OK(motes_batch_render_state(batch, &state));
    CHECK(state.color_destination == batch->destination_factor && !state.writes_depth);

    const motes_orthographic_view view = {.struct_size = sizeof view};
    motes_camera camera;
    motes_buffer* bytes;
    OK(motes_orthographic_camera(&view, 4, 4, &camera));
    OK(motes_buffer_create(&bytes));
    OK(motes_draw_list_uniforms(list, &camera, NULL, NULL, bytes));
    OK(motes_batch_uniforms(batch, &camera, NULL, bytes));
    CHECK(motes_buffer_size(bytes) > 0 && motes_buffer_size(bytes) % 16 == 0);
    OK(motes_generate_mesh_colors("builtin:ring?edge_fade=0.2", bytes));
    CHECK(motes_buffer_size(bytes) > 0 && motes_buffer_size(bytes) % sizeof(motes_color) == 0);
    motes_buffer_destroy(bytes);
}

static void draw_into_own_memory(motes_world* world) {
    motes_draw_list* list;
    OK(motes_draw_list_create(&list));
    OK(motes_world_fill_draw_list(world, NULL, NULL, list));
    const size_t size = motes_draw_list_bytes(list);
    char* block = malloc(size + 16);
    const motes_draw_options options = {.struct_size = sizeof options,
                                        .memory = block + -(uintptr_t)block % 16,
                                        .memory_size = size};
    OK(motes_world_fill_draw_list(world, NULL, &options, list));
    motes_batch batch = {.struct_size = sizeof batch};
    OK(motes_draw_list_batch(list, 0, &batch));
    CHECK(batch.data == options.memory);
    size_t count;
    const motes_point_light* lights = motes_draw_list_lights(list, &count);
    CHECK(count == 1 && lights[0].range == 3);
    plan_a_draw_call(list, &batch);

    motes_quads* quads;
    motes_triangles mesh = {.struct_size = sizeof mesh};
    OK(motes_quads_create(NULL, &quads));
    OK(motes_quads_build(quads, list));
    OK(motes_quads_batch(quads, 0, &mesh));
    CHECK(mesh.normals[0].z == 1 && mesh.colors[0][0] == 255 && mesh.colors[0][2] == 0);
    motes_quads_destroy(quads);
    motes_draw_list_destroy(list);
    free(block);
}

int main(void) {
    CHECK(motes_to_axes(MOTES_AXES_Z_UP, (motes_vec3){0, 1, 0}).z == 1);
    CHECK(motes_from_axes(MOTES_AXES_Z_UP, (motes_vec3){0, 0, 1}).y == 1);

    const motes_world_settings settings = {.struct_size = sizeof settings,
                                           .profiler = {begin_zone, end_zone, &zones}};
    motes_world* world;
    motes_instance it;
    OK(motes_effect_read(lamp_text, strlen(lamp_text), "lamp.json", NULL, &lamp, NULL));
    OK(motes_world_create(&settings, &world, NULL));
    OK(motes_world_play(world, lamp, NULL, &it, NULL));
    emit_from_a_mesh(world, it);
    OK(motes_instance_set_emission_mesh(world, it, NULL, 0, NULL, 0));
    draw_into_own_memory(world);
    keep_to_a_budget(world);
    set_and_read_back(world, it);
    CHECK(zones > 0 && open_zones == 0);

    OK(motes_instance_kill(world, it));
    CHECK(motes_instance_set_visible(world, it, true) == MOTES_STALE_HANDLE);
    OK(motes_world_step(world));
    size_t count;
    const motes_ended_event* ended = motes_world_ended_events(world, &count);
    CHECK(count == 1 && ended[0].instance == it && ended[0].killed);

    motes_memory_stats stats = {.struct_size = sizeof stats};
    OK(motes_world_trim(world));
    OK(motes_world_memory(world, &stats));
    CHECK(stats.bytes > 0 && stats.bytes < stats.peak_bytes / 2);
    motes_world_destroy(world);
    motes_effect_destroy(lamp);
    return 0;
}
