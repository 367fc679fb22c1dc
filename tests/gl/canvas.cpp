#include "gl/canvas.hpp"

#include <cstdlib>

namespace motes::test {
namespace {

/// Mesa gives its newest version when asked for an older one, unless it is told not to.
class OldestVersions : public testing::Environment {
    void SetUp() override {
        setenv("MESA_GL_VERSION_OVERRIDE", "3.3", 0);
        setenv("MESA_GLSL_VERSION_OVERRIDE", "330", 0);
        setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", 0);
    }
};

[[maybe_unused]] const auto* const versions = testing::AddGlobalTestEnvironment(new OldestVersions);

} // namespace

void Canvas::SetUp() {
    auto context = gl::Offscreen::create({size, GetParam()});
    ASSERT_TRUE(context) << context.error().text();
    offscreen = std::move(*context);
    const auto load = [this](std::string_view source) -> Result<Image> {
        ++loads;
        const auto found = images.find(source);
        if (found == images.end()) return Error{"not in the pack"};
        return found->second;
    };
    auto created = gl::Renderer::create(
        {.find_texture = [this](const Texture&) { return host_texture; }, .load_texture = load});
    ASSERT_TRUE(created) << created.error().text();
    renderer = std::move(*created);
    clear({0, 0, 0, 1});
}

void Canvas::TearDown() {
    if (!renderer) return;
    renderer.reset();
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
}

const Texture* Canvas::add_texture(const std::string& source, Image image) {
    images[source] = std::move(image);
    return &textures.emplace(source, Texture{source, textures.size() + 1}).first->second;
}

Batch Canvas::solid(const std::vector<Billboard>& billboards, Blend blend) {
    Batch batch = batch_of(billboards, add_texture("white", image_of(1, {white})));
    batch.blend = blend;
    return batch;
}

Image Canvas::draw(const std::vector<Batch>& batches, const gl::DrawOptions& options) {
    const Status drawn = renderer->draw({batches}, camera, options);
    EXPECT_TRUE(drawn) << drawn.error().text();
    return read();
}

void Canvas::clear(Color background) {
    EXPECT_TRUE(offscreen->clear(background));
}

Image Canvas::read() {
    return *offscreen->read();
}

std::string api_name(const testing::TestParamInfo<gl::Api>& info) {
    return info.param == gl::Api::opengl ? "GL" : "ES";
}

} // namespace motes::test
