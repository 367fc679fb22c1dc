#pragma once

#include "commands.hpp"

#include <motes/gl.hpp>
#include <motes/gl_post.hpp>
#include <motes/gpu.hpp>

#include <memory>
#include <string>

namespace motes::editor {

/// What draws particles in the window. It outlasts documents.
struct Graphics {
    gl::Renderer renderer;
    gl::Post post;
    std::shared_ptr<Gpu> gpu{}; ///< With one, effects are simulated there.
    Color background = cli::default_background;
    std::string backdrop{}; ///< An image file that lies over the background.
    bool grid = true;
    bool outlines = true;
    bool bounds = false;
    bool bloom = false;

    [[nodiscard]] gl::PostOptions passes() const { return {.bloom = bloom ? 1.0F : 0.0F}; }
};

} // namespace motes::editor
