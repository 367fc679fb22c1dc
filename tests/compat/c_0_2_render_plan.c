// Plans a frame as a host's own renderer does.
#include "check.h"

#include <motes/motes.h>
#include <motes/render_plan.h>

#include <string.h>

int main(void) {
    const char* text = "{\"motes\": 1, \"emitters\": [{\"emit\": {\"bursts\": [{\"count\": 3}]}}]}";
    motes_effect* effect = NULL;
    motes_batch batch = {.struct_size = sizeof batch};
    CHECK(motes_effect_read(text, strlen(text), NULL, NULL, &effect, NULL) == MOTES_OK);
    CHECK(motes_effect_batch(effect, 0, &batch) == MOTES_OK);

    motes_world* world = NULL;
    const motes_draw_list* list = NULL;
    CHECK(motes_world_create(NULL, &world, NULL) == MOTES_OK);
    CHECK(motes_world_play(world, effect, NULL, NULL, NULL) == MOTES_OK);
    CHECK(motes_world_step(world) == MOTES_OK);
    CHECK(motes_world_draw_list(world, NULL, NULL, &list) == MOTES_OK);

    const motes_camera camera = {.view = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                                 .projection = {[0] = 1, [5] = 1, [10] = -1, [15] = 1}};
    motes_render_planner* planner = NULL;
    motes_render_plan plan = {.struct_size = sizeof plan};
    CHECK(motes_render_planner_create(NULL, &planner) == MOTES_OK);
    for (int frame = 0; frame < 2; ++frame) {
        CHECK(motes_render_planner_plan(planner, list, &camera, NULL, &plan, NULL) == MOTES_OK);
        CHECK(plan.draw_count == 1 && plan.draws[0].instance_count == 3);
        CHECK(plan.new_shader_count == 1 && plan.new_texture_level_count > 0);
        CHECK(motes_render_planner_forget_textures(planner) == MOTES_OK);
        CHECK(motes_render_planner_forget_shaders(planner) == MOTES_OK);
    }
    motes_render_planner_destroy(planner);
    motes_world_destroy(world);
    motes_effect_destroy(effect);
    return 0;
}
