#pragma once

#include "gl/picture.hpp"
#include "view/billboards.hpp"

#include <motes/gl.hpp>
#include <motes/gl_offscreen.hpp>

#include <epoxy/gl.h>
#include <gmock/gmock.h>

#include <map>
#include <optional>

namespace motes::test {

/// A black picture of 64 by 48 pixels and a renderer, on the API that is the test's parameter.
class Canvas : public testing::TestWithParam<gl::Api> {
protected:
    static constexpr Viewport size{64, 48};

    void SetUp() override;
    void TearDown() override;

    /// A texture that the renderer loads from `images`.
    const Texture* add_texture(const std::string& source, Image image);

    /// A batch with a plain white texture.
    Batch solid(const std::vector<Billboard>& billboards, Blend blend = blend::alpha);

    /// Draws over what is there, expects no error, and returns the picture.
    Image draw(const std::vector<Batch>& batches, const gl::DrawOptions& options = {});

    void clear(Color background);
    Image read();

    /// Its world units are pixels, from the middle of the picture.
    Camera camera = orthographic_camera({.height = size.height, .depth = 20}, size);
    std::optional<gl::Offscreen> offscreen;
    std::optional<gl::Renderer> renderer;
    std::map<std::string, Image, std::less<>> images;
    std::map<std::string, Texture> textures;
    std::uint32_t host_texture = 0; ///< What the host offers for any texture.
    int loads = 0;
};

std::string api_name(const testing::TestParamInfo<gl::Api>& info);

} // namespace motes::test

/// Makes a suite of tests that run on a canvas, once for each API.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type's name.
#define MOTES_CANVAS_SUITE(Suite)                                                                  \
    using Suite = Canvas;                                                                          \
    INSTANTIATE_TEST_SUITE_P(On, Suite, testing::Values(gl::Api::opengl, gl::Api::opengl_es),      \
                             api_name)
// NOLINTEND(bugprone-macro-parentheses)
