#pragma once

#include "gl/screen_pass.hpp"
#include "gl/target.hpp"

#include <vector>

namespace motes::gl::detail {

/// Spreads a picture's brightest light into a halo, through a chain of ever smaller pictures.
class Bloom {
public:
    static Result<Bloom> create(const Context& context);

    /// Gives the texture of the halo, which holds what passed the threshold as linear light.
    /// `radius` is a share of the picture's height. Needs a `ScreenScope` and a `TargetScope`.
    Result<GLuint> spread(const Target& picture, float threshold, float radius);

private:
    Bloom(Context context, ScreenPass select, ScreenPass shrink, ScreenPass grow);

    Status resize(Viewport picture, std::size_t count);

    Context context_;
    ScreenPass select_;
    ScreenPass shrink_;
    ScreenPass grow_;
    std::vector<Target> levels_; ///< The first has half the picture's sides.
};

} // namespace motes::gl::detail
