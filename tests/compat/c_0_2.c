// Makes the calls that the C API has gained since 0.1.
#include "check.h"

#include <motes/motes.h>

#include <string.h>

int main(void) {
    const char* text = "{\"motes\": 1, \"emitters\": [{\"name\": \"a\", \"emit\": {\"rate\": 1},"
                       "\"on\": [{\"event\": \"death\", \"spawn\": \"a\", \"count\": 2}]}]}";
    motes_effect* effect = NULL;
    motes_error warning;
    CHECK(motes_effect_read(text, strlen(text), NULL, NULL, &effect, NULL) == MOTES_OK);
    CHECK(motes_effect_warning(effect, 0, &warning) == MOTES_OK);
    CHECK(strstr(warning.text, "will grow without bound") != NULL);
    CHECK(motes_effect_warning(effect, 1, &warning) == MOTES_NOT_FOUND);

    motes_world* world = NULL;
    motes_instance it = 0;
    CHECK(motes_world_create(NULL, &world, NULL) == MOTES_OK);
    CHECK(motes_world_play(world, effect, NULL, &it, NULL) == MOTES_OK);
    CHECK(motes_instance_set_velocity(world, it, (motes_vec3){1, 0, 0}) == MOTES_OK);
    CHECK(motes_instance_clear_velocity(world, it) == MOTES_OK);
    motes_world_destroy(world);
    motes_effect_destroy(effect);
    return 0;
}
