// Uses motes::gl from C.
#include "check.h"

#include <motes/gl.h>

#include <string.h>

static int loads, searches;

static bool load_red(void* user, const char* source, uint32_t* width, uint32_t* height,
                     motes_buffer* pixels) {
    CHECK(user == &loads && strcmp(source, "a.png") == 0);
    *width = *height = 1;
    CHECK(motes_buffer_resize(pixels, 4) == MOTES_OK);
    memcpy(motes_buffer_data(pixels), "\xff\0\0\xff", 4);
    return ++loads == 1;
}

static uint32_t find_none(void* user, const char* source, uint64_t id, bool premultiplied) {
    CHECK(user == &searches && source != NULL && id != 0 && premultiplied);
    ++searches;
    return 0;
}

int main(void) {
    motes_gl_renderer* renderer;
    motes_error error;
    CHECK(motes_gl_renderer_create(NULL, &renderer, &error) == MOTES_GRAPHICS_ERROR);
    CHECK(renderer == NULL && error.text[0] != 0);

    const motes_loaders loaders = {
        .struct_size = sizeof loaders, .user = &loads, .load_image = load_red};
    const motes_gl_options options = {sizeof options, &loaders, find_none, &searches};
    motes_gl_offscreen* screen;
    CHECK(motes_gl_offscreen_create(4, 4, &screen, &error) == MOTES_OK);
    CHECK(motes_gl_renderer_create(&options, &renderer, &error) == MOTES_OK);

    const char* text = "{\"motes\": 1, \"emitters\": [{\"emit\": {\"bursts\": [{\"count\": 1}]},"
                       "\"start\": {\"size\": 9}, \"draw\": {\"texture\": \"a.png\"}}]}";
    const motes_orthographic_view view = {.struct_size = sizeof view, .center = {0, 0, 9}};
    motes_effect* effect;
    motes_world* world;
    motes_camera camera;
    const motes_draw_list* list;
    CHECK(motes_effect_read(text, strlen(text), NULL, NULL, &effect, NULL) == MOTES_OK);
    CHECK(motes_world_create(NULL, &world, NULL) == MOTES_OK);
    CHECK(motes_world_play(world, effect, NULL, NULL, NULL) == MOTES_OK);
    CHECK(motes_world_step(world) == MOTES_OK);
    CHECK(motes_orthographic_camera(&view, 4, 4, &camera) == MOTES_OK);
    CHECK(motes_world_draw_list(world, &camera, NULL, &list) == MOTES_OK);

    const motes_scene_light green_fog = {
        .struct_size = sizeof green_fog, .fog = {0, 1, 0, 1}, .fog_distance = 0.01F};
    const motes_gl_draw_options in_fog = {.struct_size = sizeof in_fog, .light = &green_fog};
    motes_buffer* pixels;
    CHECK(motes_buffer_create(&pixels) == MOTES_OK);
    for (int foggy = 0; foggy < 2; ++foggy) {
        CHECK(motes_gl_offscreen_clear(screen, (motes_color){0, 0, 1, 1}, NULL) == MOTES_OK);
        CHECK(motes_gl_renderer_draw(renderer, list, NULL, foggy ? &in_fog : NULL, NULL) ==
              MOTES_OK);
        CHECK(motes_gl_offscreen_read(screen, pixels, NULL) == MOTES_OK);
        CHECK(memcmp(motes_buffer_data(pixels), foggy ? "\0\xff\0\xff" : "\xff\0\0\xff", 4) == 0);
    }
    CHECK(loads == 1 && searches >= 2);
    CHECK(motes_gl_renderer_forget_textures(renderer) == MOTES_OK);
    CHECK(motes_gl_renderer_draw(renderer, list, &camera, NULL, &error) == MOTES_GRAPHICS_ERROR);
    CHECK(strstr(error.text, "a.png") != NULL);

    motes_buffer_destroy(pixels);
    motes_world_destroy(world);
    motes_effect_destroy(effect);
    motes_gl_renderer_destroy(renderer);
    motes_gl_offscreen_destroy(screen);
    return 0;
}
