// The native side of the comparison with WebAssembly: the same work as `engine.ts`, on SIMD of the
// same width. It takes an effect file or a preset, a number of instances, a rate or 0, and the
// frames to skip and to time. It prints the processor time of a frame in microseconds.
#include <motes/motes.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char* simd_of_128_bits(void) {
    for (size_t i = 0; motes_simd_target(i) != NULL; ++i) {
        if (strcmp(motes_simd_target(i), "sse4") == 0) return "sse4";
    }
    return "neon";
}

static void run(motes_world* world, int frames) {
    const motes_perspective_view view = {.struct_size = sizeof view, .eye = {0, 2, 30}};
    const motes_draw_list* list = NULL;
    motes_camera camera;
    motes_perspective_camera(&view, 64, 64, &camera);
    for (int i = 0; i < frames; ++i) {
        motes_world_advance(world, 1 / 60.0, NULL);
        motes_world_draw_list(world, &camera, NULL, &list);
    }
}

int main(int argc, char** argv) {
    const motes_world_settings settings = {sizeof settings, .simd = simd_of_128_bits()};
    motes_world* world = NULL;
    motes_effect* effect = NULL;
    if (argc != 6 || motes_world_create(&settings, &world, NULL)) return 1;
    if (motes_effect_load_preset(argv[1], &effect, NULL) &&
        motes_effect_load(argv[1], NULL, &effect, NULL))
        return 1;
    const motes_parameter rate = {"rate", 1, {strtof(argv[3], NULL)}};
    const motes_play_options options = {sizeof options, .parameters = &rate,
                                        .parameter_count = rate.value[0] > 0};
    for (int i = atoi(argv[2]); i > 0; --i) motes_world_play(world, effect, &options, NULL, NULL);

    run(world, atoi(argv[4]));
    const clock_t start = clock();
    run(world, atoi(argv[5]));
    printf("%f", (double)(clock() - start) * 1e6 / CLOCKS_PER_SEC / atoi(argv[5]));
    return 0;
}
