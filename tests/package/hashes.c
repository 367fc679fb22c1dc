// Plays every preset, and prints hashes that must be the same on every platform. It fails if they
// differ between this processor's SIMD targets.
#include <motes/motes.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Hashes {
    uint64_t state;
    uint64_t drawn;
    uint64_t saved;
    uint64_t spawned;
} Hashes;

// No preset has contacts, or meets every kind of body.
static const char crowd[] =
    "{\"motes\": 1, \"emitters\": ["
    "{\"emit\": {\"bursts\": [{\"count\": 600}]}, \"shape\": {\"type\": \"sphere\"},"
    " \"start\": {\"life\": 5, \"size\": 0.1, \"spread\": 180, \"speed\": \"pow(3, random())\"},"
    " \"update\": [\"gravity\", \"noise\", \"contacts\", {\"type\": \"collide\", \"friction\": "
    "0.2}],"
    " \"on\": [{\"event\": \"hit\", \"spawn\": \"dust\"}]},"
    "{\"name\": \"dust\", \"start\": {\"life\": 0.2, \"speed\": \"exp(sin(time))\"}}]}";

static void check(motes_status status) {
    if (status == MOTES_OK) return;
    fprintf(stderr, "%s\n", motes_status_text(status));
    exit(1);
}

static uint64_t hash_bytes(uint64_t hash, const void* bytes, size_t size) {
    for (size_t i = 0; i < size; ++i) hash = (hash ^ ((const uint8_t*)bytes)[i]) * 0x100000001b3;
    return hash;
}

// The compiler may take liberties with this file's arithmetic, so all of it is exact.
static void add_bodies(motes_world* world) {
    static const float heights[] = {0, 0.5F, 0.25F, 1};
    static const motes_vec3 corners[] = {{-2, -0.5F, -2}, {0, -1, 2}, {-1, 0, -2}};
    static const uint32_t triangle[] = {0, 1, 2};
    motes_geometry geometry = {.struct_size = sizeof geometry,
                               .normal = {0, 1, 0},
                               .from = {-1, 0, 0},
                               .to = {1, 0.5F, 1},
                               .rotation = {0.25F, 0.5F, 0, 1},
                               .radius = 0.5F,
                               .columns = 2,
                               .rows = 2,
                               .heights = heights,
                               .vertices = corners,
                               .vertex_count = 3,
                               .indices = triangle,
                               .index_count = 3};
    const motes_body_options below = {.struct_size = sizeof below, .position = {0, -1.5F, 0}};
    for (; geometry.type <= MOTES_GEOMETRY_TRIANGLES; ++geometry.type) {
        const float side = geometry.type == MOTES_GEOMETRY_WALLS ? 16 : 1;
        geometry.size = (motes_vec3){side, side, side};
        check(motes_world_add_body(world, &geometry, &below, NULL, NULL));
    }
}

static uint64_t hash_draw_list(motes_world* world, uint64_t hash) {
    const motes_draw_list* list = NULL;
    check(motes_world_draw_list(world, NULL, NULL, &list));
    motes_batch batch = {.struct_size = sizeof batch};
    for (size_t i = 0; motes_draw_list_batch(list, i, &batch) == MOTES_OK; ++i)
        hash = hash_bytes(hash, batch.data, batch.count * batch.stride);
    return hash;
}

static Hashes play(const motes_effect* effect, const char* simd) {
    const motes_world_settings settings = {.struct_size = sizeof settings, .simd = simd};
    const motes_play_options options = {.struct_size = sizeof options, .has_seed = true, .seed = 1};
    motes_world* world = NULL;
    motes_instance instance = 0;
    check(motes_world_create(&settings, &world, NULL));
    add_bodies(world);
    check(motes_world_play(world, effect, &options, &instance, NULL));

    Hashes found = {0};
    for (int step = 1; step <= 100; ++step) {
        motes_instance_move_to(world, instance, (motes_vec3){(float)step / 64, 0, 0});
        check(motes_world_step(world));
        if (step % 20 != 0) continue;
        found.state = found.state * 31 + motes_world_hash(world);
        found.drawn = hash_draw_list(world, found.drawn);
    }
    motes_buffer* snapshot = NULL;
    check(motes_buffer_create(&snapshot));
    check(motes_world_save(world, NULL, snapshot, NULL));
    found.saved = hash_bytes(0, motes_buffer_data(snapshot), motes_buffer_size(snapshot));
    motes_buffer_destroy(snapshot);

    motes_counts counts = {.struct_size = sizeof counts};
    check(motes_world_counts(world, &counts));
    found.spawned = counts.spawned;
    motes_world_destroy(world);
    return found;
}

static bool print_hashes(const char* name, motes_effect* effect, bool every_target) {
    const Hashes best = play(effect, NULL);
    printf("%s: %" PRIu64 " born, state %016" PRIx64 ", drawn %016" PRIx64 ", saved %016" PRIx64
           "\n",
           name, best.spawned, best.state, best.drawn, best.saved);
    bool alike = best.spawned > 0;
    for (size_t i = 1; every_target && motes_simd_target(i) != NULL; ++i) {
        const Hashes other = play(effect, motes_simd_target(i));
        if (memcmp(&other, &best, sizeof best) == 0) continue;
        fprintf(stderr, "%s differs on %s\n", name, motes_simd_target(i));
        alike = false;
    }
    motes_effect_destroy(effect);
    return alike;
}

int main(int argc, char** argv) {
    const bool every_target = argc > 1 && strcmp(argv[1], "--every-target") == 0;
    motes_effect* effect = NULL;
    check(motes_effect_read(crowd, sizeof crowd - 1, NULL, NULL, &effect, NULL));
    bool passed = print_hashes("crowd", effect, every_target);
    for (size_t i = 0; motes_preset_name(i) != NULL; ++i) {
        check(motes_effect_load_preset(motes_preset_name(i), &effect, NULL));
        passed &= print_hashes(motes_preset_name(i), effect, every_target);
    }
    for (size_t i = 0; every_target && motes_simd_target(i) != NULL; ++i)
        fprintf(stderr, "ran on %s\n", motes_simd_target(i));
    return passed ? 0 : 1;
}
