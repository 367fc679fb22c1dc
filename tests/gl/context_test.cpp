#include "gl/canvas.hpp"

namespace motes::test {
namespace {

using testing::HasSubstr;

MOTES_CANVAS_SUITE(Context);

TEST(NoContext, IsAnErrorAndNotAnAbort) {
    EXPECT_THAT(gl::Renderer::create().error().message, HasSubstr("no OpenGL context"));
    EXPECT_THAT(gl::current_driver().error().message, HasSubstr("no OpenGL context"));
}

TEST(Offscreen, RefusesASizeThatItCannotMake) {
    for (const Viewport size : {Viewport{0, 5}, Viewport{5, -1}, Viewport{1 << 20, 1}}) {
        EXPECT_THAT(gl::Offscreen::create({size}).error().message, HasSubstr("each side must be"));
    }
}

TEST(Offscreen, TwoKeepTheirOwnPictures) {
    auto first = gl::Offscreen::create({.size = {3, 1}});
    auto second = gl::Offscreen::create({.size = {1, 2}});
    ASSERT_TRUE(first && second);
    EXPECT_TRUE(first->clear({1, 0, 0, 1}));
    EXPECT_TRUE(*second->read() == image_of(1, {{}, {}}));
    EXPECT_TRUE(*first->read() == image_of(3, {red, red, red}));
}

TEST_P(Context, IsTheOldestVersionThatIsPromised) {
    const auto driver = gl::current_driver();
    ASSERT_TRUE(driver);
    if (driver->version.find("Mesa") == std::string::npos) GTEST_SKIP() << "not Mesa's driver";
    EXPECT_THAT(driver->version,
                testing::StartsWith(GetParam() == gl::Api::opengl ? "3.3 (Core" : "OpenGL ES 3.0"));
}

TEST_P(Context, ARendererThatOutlivesItReportsThatAndEndsQuietly) {
    const std::vector one{billboard({}, 2, 2)};
    const std::vector batches{solid(one)};
    draw(batches);
    offscreen.reset();
    EXPECT_THAT(renderer->draw({batches}, camera).error().message, HasSubstr("no OpenGL context"));
    renderer.reset();
}

} // namespace
} // namespace motes::test
