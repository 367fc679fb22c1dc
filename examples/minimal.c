// The least that a C program needs: it plays a preset, and asks for a frame's draw data.
#include <motes/motes.h>

#include <stdio.h>
#include <stdlib.h>

static void check(motes_status status) {
    if (status == MOTES_OK) return;
    fprintf(stderr, "%s\n", motes_status_text(status));
    exit(1);
}

int main(void) {
    const double dt = 1 / 60.0;
    const motes_perspective_view view = {.struct_size = sizeof view, .eye = {0, 1, 3}};
    motes_camera camera;
    check(motes_perspective_camera(&view, 1280, 720, &camera));

    motes_effect* fire;
    motes_world* world;
    const motes_draw_list* list;
    check(motes_effect_load_preset("fire", &fire, NULL));
    check(motes_world_create(NULL, &world, NULL));
    check(motes_world_play(world, fire, NULL, NULL, NULL));
    // Each frame:
    check(motes_world_advance(world, dt, NULL));
    check(motes_world_draw_list(world, &camera, NULL, &list));

    printf("%zu batches\n", motes_draw_list_count(list));
    motes_world_destroy(world);
    motes_effect_destroy(fire);
    return 0;
}
