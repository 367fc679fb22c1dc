#include "support/effects.hpp"

namespace motes::test {
namespace {

TEST(LightOrder, IsByBrightnessRangeAndPlaceWhereManyTie) {
    World world;
    world.play(effect_of(burst_of(900, R"x("draw": {"type": "light"}, "start": {
        "position": "floor(vec3(random(-2, 2), random(-2, 2), random(-9, 9)))",
        "size": {"choose": [0, 1, 2]}, "color": {"choose": ["#000", "#444", "#fff"]}})x")));
    world.step();
    const std::span lights = world.draw_list({}).lights;
    EXPECT_NEAR(static_cast<double>(lights.size()), 400, 60);
    EXPECT_TRUE(std::ranges::is_sorted(lights, std::ranges::greater(), [](const PointLight& it) {
        return std::tuple(it.color.r, it.range, it.position.x, it.position.y, it.position.z);
    }));
}

} // namespace
} // namespace motes::test
