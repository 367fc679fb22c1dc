// Uses motes::image from C. Its argument is the folder of samples.
#include "check.h"

#include <motes/image.h>

#include <string.h>

static bool give_png(void* png, const char* path, motes_buffer* bytes) {
    if (strcmp(path, "art/two.png") != 0) return false;
    CHECK(motes_buffer_resize(bytes, motes_buffer_size(png)) == MOTES_OK);
    memcpy(motes_buffer_data(bytes), motes_buffer_data(png), motes_buffer_size(png));
    return true;
}

int main(int argc, char** argv) {
    CHECK(argc == 2);
    const unsigned char two[] = {1, 2, 3, 4, 250, 251, 252, 253};
    motes_buffer *png, *pixels;
    motes_error error;
    uint32_t width, height;
    CHECK(motes_buffer_create(&png) == MOTES_OK && motes_buffer_create(&pixels) == MOTES_OK);
    CHECK(motes_encode_png(two, 2, 1, png, NULL) == MOTES_OK);
    CHECK(motes_decode_image(motes_buffer_data(png), motes_buffer_size(png), &width, &height,
                             pixels, NULL) == MOTES_OK);
    CHECK(width == 2 && height == 1 && memcmp(motes_buffer_data(pixels), two, sizeof two) == 0);
    CHECK(motes_decode_image(motes_buffer_data(png), 20, &width, &height, pixels, NULL) ==
          MOTES_BAD_FILE);

    const motes_loaders archive = {
        .struct_size = sizeof archive, .user = png, .read_file = give_png};
    CHECK(motes_load_texture("art/two.png", &archive, &width, &height, pixels, NULL) == MOTES_OK);
    CHECK(motes_load_texture("art/no.png", &archive, &width, &height, pixels, &error) ==
          MOTES_BAD_FILE);
    CHECK(strstr(error.text, "art/no.png") != NULL);

    char path[4096];
    snprintf(path, sizeof path, "%s/images/red.png", argv[1]);
    CHECK(motes_load_texture(path, NULL, &width, &height, pixels, NULL) == MOTES_OK);
    CHECK(memcmp(motes_buffer_data(pixels), "\xff\0\0\xff", 4) == 0);
    motes_buffer_destroy(png);
    motes_buffer_destroy(pixels);
    return 0;
}
