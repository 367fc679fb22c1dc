#include "gpu/twins.hpp"

#include <motes/gl.hpp>

namespace motes::test {
namespace {

constexpr std::string_view big_drops =
    R"("emit": {"rate": 60}, "update": ["gravity"], "start": {"life": {"min": 0.3, "max": 0.6}, "speed": 4, "spread": 70, "size": 0.7}, )";
constexpr std::string_view layered =
    R"x("material": {"color": "texel * vec4(random(), uv, 1)", "attributes": [{"name": "velocity"}],
                    "layers": [{"type": "dissolve", "scroll": ["age", 1]}, {"type": "flow", "strength": "age"}]})x";

using GpuMaterials = Twins;

TEST_F(GpuMaterials, LayersHeadsAndTrailsLookAsOnTheProcessor) {
    gl::Renderer renderer = *gl::Renderer::create();
    const Camera camera = perspective_camera({.eye = {2, 2, 6}}, size);
    const auto picture = [&](World& world) {
        const DrawList list = world.draw_list(camera, {.motion_vectors = true});
        for (const Batch& batch : list.batches) {
            EXPECT_EQ(batch.gpu.buffer != 0, &world == &gpu);
            EXPECT_NE(batch.find_attribute("previous_position"), nullptr);
        }
        EXPECT_TRUE(offscreen->clear({0, 0, 0, 1}));
        EXPECT_TRUE(renderer.draw(list, camera));
        return offscreen->read()->pixels;
    };
    for (
        const std::string draw :
        {R"("draw": {"order": "depth", )", R"("draw": {"type": "mesh", "mesh": "builtin:cube", )",
         R"("head": {"texture": "builtin:star"}, "draw": {"type": "trail", "ribbon": {"run_out": true, "tile_length": 1, "anchor": "ground"}, )"}) {
        SCOPED_TRACE(draw);
        const Instance instance =
            play(effect_of(std::string(big_drops) + draw + std::string(layered) + "}"));
        for (World* world : {&cpu, &gpu}) {
            for (int frame = 0; frame < 5; ++frame) world->advance(0.143);
        }
        const std::vector<std::uint8_t> expected = picture(cpu);
        const std::vector<std::uint8_t> found = picture(gpu);
        int lit = 0;
        int unlike = 0;
        for (std::size_t i = 0; i < found.size(); ++i) {
            lit += i % 4 != 3 && expected[i] > 20 ? 1 : 0;
            unlike += std::abs(found[i] - expected[i]) > 3 ? 1 : 0;
        }
        EXPECT_GT(lit, 300);
        EXPECT_LE(unlike, 12); // An edge may fall on the other side of a pixel's middle.
        for (World* world : {&cpu, &gpu}) world->kill(instance);
    }
}

TEST_F(GpuMaterials, WhatStaysOnTheProcessorSaysWhy) {
    for (const auto& [draw, reason] :
         {std::pair(R"("draw": {"type": "beam"})", "beam"),
          {R"("head": {"type": "light"})", "lights"},
          {R"("draw": {"type": "trail", "ribbon": {"subdivisions": 2}})", "subdivisions"}}) {
        const std::vector<Status> verdicts =
            gpu.prepare_for_gpu(effect_of(std::string(big_drops) + draw));
        EXPECT_THAT(verdicts.at(0).error().message, testing::HasSubstr(reason));
    }
}

} // namespace
} // namespace motes::test
