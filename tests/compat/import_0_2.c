// Uses motes::import from C. Its argument is the folder of samples.
#include "check.h"

#include <motes/import.h>

#include <string.h>

int main(int argc, char** argv) {
    CHECK(argc == 2);
    char path[4096];
    snprintf(path, sizeof path, "%s/foreign/pixi_2.json", argv[1]);
    CHECK(motes_is_foreign_effect(path));
    const char* stand_in = "builtin:star";
    const motes_import_options options = {
        .struct_size = sizeof options, .scale = 0.01, .textures = &stand_in, .texture_count = 1};
    motes_effect* effect;
    motes_error error;
    CHECK(motes_effect_import(path, &options, &effect, &error) == MOTES_OK);
    CHECK(motes_effect_dimensions(effect) == 2);

    motes_world* world;
    const motes_draw_list* list;
    motes_batch batch = {.struct_size = sizeof batch};
    CHECK(motes_world_create(NULL, &world, NULL) == MOTES_OK);
    CHECK(motes_world_play(world, effect, NULL, NULL, NULL) == MOTES_OK);
    CHECK(motes_world_advance(world, 0.25, NULL) == MOTES_OK);
    CHECK(motes_world_draw_list(world, NULL, NULL, &list) == MOTES_OK);
    CHECK(motes_draw_list_batch(list, 0, &batch) == MOTES_OK &&
          strcmp(batch.texture, stand_in) == 0);
    motes_world_destroy(world);

    CHECK(motes_effect_save_with_textures(effect, "from_c.json", &error) == MOTES_OK);
    motes_effect_destroy(effect);
    CHECK(!motes_is_foreign_effect("from_c.json"));
    CHECK(motes_effect_load("from_c.json", NULL, &effect, &error) == MOTES_OK);
    motes_effect_destroy(effect);
    CHECK(remove("from_c.json") == 0);

    // With no stand-in, it says that it has no image.
    CHECK(motes_effect_import(path, NULL, &effect, &error) == MOTES_OK);
    CHECK(motes_effect_warning(effect, 0, &error) == MOTES_OK && strstr(error.text, "pixi_2.json"));
    motes_effect_destroy(effect);
    CHECK(motes_effect_import("none.plist", NULL, &effect, &error) == MOTES_BAD_EFFECT &&
          effect == NULL);
    return 0;
}
