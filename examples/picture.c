// Plain C with the optional libraries: plays an effect of any format that motes reads, counts its
// hits, and draws it to a PNG file with no window.
//
//     example-picture EFFECT OUT.png
#include <motes/gl.h>
#include <motes/image.h>
#include <motes/import.h>

#include <stdio.h>
#include <stdlib.h>

enum { side = 256 };
static motes_error error;

static void check(motes_status status) {
    if (status == MOTES_OK) return;
    fprintf(stderr, "%s\n", error.text[0] != 0 ? error.text : motes_status_text(status));
    exit(1);
}

static void play_for_a_second(motes_world* world) {
    size_t all = 0;
    float largest = 0;
    for (int frame = 0; frame < 60; ++frame) {
        check(motes_world_advance(world, 1 / 60.0, NULL));
        size_t count;
        const motes_particle_event* hits = motes_world_events(world, MOTES_EVENT_HIT, &count);
        for (size_t i = 0; i < count; ++i) {
            if (hits[i].size > largest) largest = hits[i].size;
        }
        all += count;
    }
    printf("%zu hits, the largest %g cm wide\n", all, largest);
}

static void draw(motes_world* world, motes_buffer* pixels) {
    const motes_perspective_view view = {.struct_size = sizeof view,
                                         .eye = {0, -500, 150},
                                         .target = {0, 0, 100},
                                         .far_distance = 10000,
                                         .axes = MOTES_AXES_Z_UP};
    motes_camera camera;
    check(motes_perspective_camera(&view, side, side, &camera));
    motes_gl_offscreen* screen;
    check(motes_gl_offscreen_create(side, side, &screen, &error));
    check(motes_gl_offscreen_clear(screen, (motes_color){0, 0, 0, 1}, &error));

    motes_gl_renderer* renderer;
    const motes_draw_list* list;
    check(motes_gl_renderer_create(NULL, &renderer, &error));
    check(motes_world_draw_list(world, &camera, NULL, &list));
    check(motes_gl_renderer_draw(renderer, list, NULL, NULL, &error));

    check(motes_gl_offscreen_read(screen, pixels, &error));
    motes_gl_renderer_destroy(renderer);
    motes_gl_offscreen_destroy(screen);
}

static bool save(const char* path, motes_buffer* bytes) {
    FILE* file = fopen(path, "wb");
    if (file == NULL) return false;
    const bool written = fwrite(motes_buffer_data(bytes), motes_buffer_size(bytes), 1, file) == 1;
    return fclose(file) == 0 && written;
}

int main(int argc, char** argv) {
    if (argc != 3) {
        fputs("give an effect file, and a PNG file to write\n", stderr);
        return 2;
    }
    const motes_import_options in_meters = {.struct_size = sizeof in_meters, .scale = 0.01};
    motes_effect* effect;
    check(motes_effect_import(argv[1], &in_meters, &effect, &error));

    const motes_world_settings settings = {
        .struct_size = sizeof settings, .units_per_meter = 100, .axes = MOTES_AXES_Z_UP};
    motes_world* world;
    check(motes_world_create(&settings, &world, &error));
    check(motes_world_play(world, effect, NULL, NULL, &error));
    play_for_a_second(world);

    motes_buffer *pixels, *png;
    check(motes_buffer_create(&pixels));
    check(motes_buffer_create(&png));
    draw(world, pixels);
    check(motes_encode_png(motes_buffer_data(pixels), side, side, png, &error));
    const bool saved = save(argv[2], png);
    if (!saved) perror(argv[2]);

    motes_buffer_destroy(png);
    motes_buffer_destroy(pixels);
    motes_world_destroy(world);
    motes_effect_destroy(effect);
    return saved ? 0 : 1;
}
