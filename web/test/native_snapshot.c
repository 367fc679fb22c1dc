// Writes a snapshot of every preset, half a second old, to the file that it is given. Then prints
// the hash that the world has a second later.
#include <motes/motes.h>

#include <inttypes.h>
#include <stdio.h>

int main(int argc, char** argv) {
    motes_world* world = NULL;
    motes_buffer* bytes = NULL;
    if (argc != 2 || motes_world_create(NULL, &world, NULL) || motes_buffer_create(&bytes))
        return 1;
    for (size_t i = 0; motes_preset_name(i) != NULL; ++i) {
        motes_effect* effect = NULL;
        if (motes_effect_load_preset(motes_preset_name(i), &effect, NULL)) return 1;
        if (motes_world_play(world, effect, NULL, NULL, NULL)) return 1;
    }
    for (int i = 0; i < 30; ++i) motes_world_step(world);

    FILE* file = fopen(argv[1], "wb");
    if (file == NULL || motes_world_save(world, NULL, bytes, NULL)) return 1;
    fwrite(motes_buffer_data(bytes), 1, motes_buffer_size(bytes), file);
    if (fclose(file) != 0) return 1;

    for (int i = 0; i < 60; ++i) motes_world_step(world);
    printf("%016" PRIx64, motes_world_hash(world));
    return 0;
}
