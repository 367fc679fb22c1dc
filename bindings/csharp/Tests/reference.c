// What C makes of the API, for the tests of the C# library to compare with.
#include <motes/motes.h>
#include <motes/render_plan.h>

#include <stdlib.h>
#include <string.h>

/// The size of "STRUCT", or the offset of "STRUCT.MEMBER". SIZE_MAX for any other name.
size_t reference_layout(const char* name) {
#define STRUCT(type) {#type, sizeof(type)},
#define MEMBER(type, member) {#type "." #member, offsetof(type, member)},
    static const struct {
        const char* name;
        size_t bytes;
    } all[] = {
#include "layouts.h"
    };
    for (size_t i = 0; i < sizeof all / sizeof all[0]; ++i) {
        if (strcmp(all[i].name, name) == 0) return all[i].bytes;
    }
    return SIZE_MAX;
}

/// Moves, advances and draws instances of an effect as `Playback.Play` does. Returns the world's
/// hash plus the count of the records that were drawn.
uint64_t reference_play(const char* preset, int instances, int frames) {
    motes_effect* effect = NULL;
    motes_world* world = NULL;
    motes_instance* played = malloc((size_t)instances * sizeof *played);
    motes_effect_load_preset(preset, &effect, NULL);
    motes_world_create(NULL, &world, NULL);
    motes_play_options options = {.struct_size = sizeof options, .has_seed = true};
    for (int i = 0; i < instances; ++i) {
        options.seed = (uint64_t)i + 1;
        motes_world_play(world, effect, &options, &played[i], NULL);
    }
    uint64_t records = 0;
    for (int frame = 0; frame < frames; ++frame) {
        for (int i = 0; i < instances; ++i)
            motes_instance_move_to(world, played[i], (motes_vec3){(float)frame / 64, 0, (float)i});
        motes_world_advance(world, 1.0 / 60, NULL);
        const motes_draw_list* list = NULL;
        motes_world_draw_list(world, NULL, NULL, &list);
        motes_batch batch = {.struct_size = sizeof batch};
        for (size_t i = 0; motes_draw_list_batch(list, i, &batch) == MOTES_OK; ++i)
            records += batch.count;
    }
    const uint64_t hash = motes_world_hash(world);
    motes_world_destroy(world);
    motes_effect_destroy(effect);
    free(played);
    return hash + records;
}
