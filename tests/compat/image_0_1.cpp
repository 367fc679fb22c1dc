// Uses motes::image as the docs of 0.1 show. Its argument is the folder of samples.
#include "check.h"

#include <motes/image.hpp>

using namespace motes;

int main(int, char** argv) {
    const std::string folder = std::string(argv[1]) + "/images/";
    const FileReader archive = [&](std::string_view path) {
        return read_file(folder + std::string(path));
    };
    // The docs pass these as functions.
    const std::function<Result<Image>(std::string_view)> load = load_texture;
    const auto load_packed = std::bind_front(load_texture_from, archive);
    for (const char* name : {"red.png", "red.jpg", "red.tiff"}) {
        const Result<Image> image = load(folder + name);
        CHECK(image && image->width == 8 && image->height == 4);
        CHECK(image->pixels[0] > 250 && image->pixels[1] < 5 && image->pixels[3] == 255);
        CHECK(*decode_image(*encode_png(*image)) == *image);
        CHECK(*load_packed(std::string("none/../") + name) == *image);
    }
    CHECK(load_packed("builtin:glow") &&
          load_packed("none.png").error().file.ends_with("none.png"));
}
