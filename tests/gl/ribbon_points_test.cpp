#include "gl/canvas.hpp"
#include "support/effects.hpp"

namespace motes::test {
namespace {

MOTES_CANVAS_SUITE(RibbonPoints);

TEST_P(RibbonPoints, LookAsTheVerticesDo) {
    for (const std::string style :
         {R"("blend": "add")", R"("lighting": 1)", R"("facing": "axis")"}) {
        World world;
        world.play(effect_of(burst_of(
            3,
            R"("start": {"position": [-20, "id * 9 - 20", 0], "velocity": [60, 70, 0], "size": 7},
            "update": [{"type": "gravity", "acceleration": [0, -200, 0]}],
            "draw": {"type": "trail", "texture": "builtin:wisps", )" +
                style + R"(,
            "ribbon": {"width": "1 - along", "color": {"curve": [[0, "#f84"], [1, "#48f"]]}}})")));
        take_steps(world, 35);
        const auto picture = [&](bool compact) {
            clear({0, 0, 0, 1});
            const auto batches = world.draw_list(camera, {.compact = compact}).batches;
            EXPECT_EQ(batches[0].layout, compact ? Layout::ribbon_points : Layout::ribbon);
            return draw({batches.begin(), batches.end()});
        };
        const Image expected = picture(false);
        const Image image = picture(true);
        int lit = 0;
        int different = 0;
        for (std::size_t i = 0; i < image.pixels.size(); ++i) {
            lit += i % 4 != 3 && expected.pixels[i] > 20 ? 1 : 0;
            different += std::abs(image.pixels[i] - expected.pixels[i]) > 3 ? 1 : 0;
        }
        EXPECT_GT(lit, 200) << style;
        EXPECT_LE(different, 6) << style;
    }
}

} // namespace
} // namespace motes::test
