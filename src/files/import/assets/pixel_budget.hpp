#pragma once

#include <motes/limits.hpp>
#include <motes/result.hpp>

#include <fmt/format.h>

namespace motes::detail {

/// Holds the images of one effect to `limits::texture_pixels`. Each is paid for before it is
/// decoded.
class PixelBudget {
public:
    Status spend(const Result<std::size_t>& pixels) {
        if (!pixels) return pixels.error();
        if (*pixels > left_) {
            return Error{fmt::format("with this one the effect's textures have more than the limit "
                                     "of {} pixels; make them smaller",
                                     limits::texture_pixels)};
        }
        left_ -= *pixels;
        return {};
    }

private:
    std::size_t left_ = limits::texture_pixels;
};

} // namespace motes::detail
