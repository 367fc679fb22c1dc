#include "exercise.hpp"
#include "targets.hpp"

#include <motes/image.hpp>
#include <motes/limits.hpp>

namespace motes::fuzz {

bool run_image(std::string_view input) {
    const Result<Image> image = decode_image(input);
    if (!image) {
        check_message(image.error());
        return false;
    }
    require(image->width > 0 && image->width <= limits::image_side && image->height > 0 &&
                image->height <= limits::image_side,
            "an image's sides are within the limit");
    require(image->pixels.size() == std::size_t{4} * image->width * image->height,
            "an image has four bytes for each pixel");
    return true;
}

} // namespace motes::fuzz
