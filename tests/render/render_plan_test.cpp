#include "gl/picture.hpp"
#include "view/billboards.hpp"

#include <motes/render_plan.hpp>

#include <cstring>

namespace motes::test {
namespace {

class RenderPlans : public testing::Test {
protected:
    RenderPlan plan(const std::vector<Batch>& given, const RenderPlanOptions& options = {}) {
        batches = given;
        return planner.plan({batches}, camera, options);
    }

    Batch plain() const { return batch_of(records, &texture); }

    std::vector<Billboard> records{billboard({1, 2, 3}, 4, 5, {0.5F, 0.5F, 0.5F, 1})};
    Texture texture{"checks.png", 1};
    Camera camera = perspective_camera({}, {64, 48});
    std::vector<Batch> batches;
    int loads = 0;
    RenderPlanner planner{
        {.max_texture_side = 2, .load_texture = [this](std::string_view source) -> Result<Image> {
             ++loads;
             if (source != "checks.png") return Error{"no such file"};
             return image_of(4, {red, red, {0, 255, 0, 0}, {0, 255, 0, 0}});
         }}};
};

TEST_F(RenderPlans, ListEachResourceOnceUntilItIsForgotten) {
    RenderPlan made = plan({plain(), plain()});
    EXPECT_EQ(made.new_shaders.size(), 1U);
    EXPECT_EQ(made.new_textures.size(), 1U);
    EXPECT_EQ(made.draws.size(), 2U);
    made = plan({plain()});
    EXPECT_EQ(made.new_shaders.size() + made.new_textures.size(), 0U);
    EXPECT_EQ(loads, 1);
    planner.forget_textures();
    made = plan({plain()});
    EXPECT_EQ(made.new_textures.size(), 1U);
    EXPECT_TRUE(made.new_shaders.empty());
    planner.forget_shaders();
    EXPECT_EQ(plan({plain()}).new_shaders.size(), 1U);
    EXPECT_TRUE(plan({}).is_empty());
}

TEST_F(RenderPlans, PremultiplyShrinkAndMipmapATexture) {
    const RenderPlan made = plan({plain()});
    ASSERT_EQ(made.new_textures.size(), 1U);
    EXPECT_EQ(made.new_textures[0].levels,
              (std::vector{image_of(2, {red, {0, 0, 0, 0}}), image_of(1, {{128, 0, 0, 128}})}));
}

TEST_F(RenderPlans, NeedNoLoaderForWhatIsBuiltInAndNameWhatDoesNotLoad) {
    const Texture glow{"builtin:glow", 2};
    const Texture missing{"missing.png", 3};
    EXPECT_TRUE(plan({batch_of(records, &glow)}).status);
    for (int frame = 0; frame < 2; ++frame) {
        const RenderPlan made = plan({batch_of(records, &missing)});
        EXPECT_EQ(made.status.error().text(), "missing.png: no such file");
        EXPECT_EQ(made.draws.size(), 1U);
    }
}

TEST_F(RenderPlans, PutEachBatchsRecordsWhereItsCallReadsThem) {
    const std::vector others{billboard({}, 1, 1), billboard({7, 8, 9}, 2, 2)};
    const RenderPlan made = plan({plain(), batch_of(others, &texture)});
    std::vector<std::byte> buffer(made.record_bytes);
    for (const auto& [data, bytes, offset] : made.uploads)
        std::memcpy(&buffer.at(offset), data, bytes);
    for (const DrawCall& call : made.draws) {
        EXPECT_EQ(call.instance_count, call.batch->count);
        EXPECT_EQ(std::memcmp(&buffer.at(call.records_offset), call.batch->data,
                              call.batch->count * sizeof(Billboard)),
                  0);
    }
}

TEST_F(RenderPlans, GiveALinearTargetLinearColoursAndLeaveTheListAlone) {
    const RenderPlan made = plan({plain()}, {.linear_target = true});
    Billboard uploaded;
    std::memcpy(&uploaded, made.uploads[0].data, sizeof uploaded);
    EXPECT_NEAR(unpack_color(uploaded)[0], std::pow(0.555 / 1.055, 2.4), 1e-3);
    EXPECT_EQ(unpack_color(records[0])[0], 0.5F);
}

TEST_F(RenderPlans, CopyThePictureOnceForEachRunOfBatchesThatDistort) {
    Batch lens = plain();
    lens.material.distortion = 1;
    std::vector<bool> copies;
    for (const DrawCall& call : plan({lens, lens, plain(), lens}).draws)
        copies.push_back(call.copies_scene);
    EXPECT_THAT(copies, testing::ElementsAre(true, false, false, true));
}

TEST_F(RenderPlans, DrawAMeshThatOneSeesThroughFromItsFarSideFirst) {
    const std::vector<Sprite> sprites(3);
    const MeshName cube{"builtin:cube", 1};
    Batch batch{.layout = Layout::mesh,
                .data = sprites.data(),
                .stride = sizeof(Sprite),
                .count = sprites.size(),
                .mesh = &cube};
    const RenderPlan made = plan({batch});
    ASSERT_EQ(made.draws.size(), 2U);
    EXPECT_EQ(made.draws[0].vertex_count, 36U);
    batch.material.cull = Cull::front;
    EXPECT_EQ(made.new_shaders[made.draws[0].shader].key, shader_key(batch, {}));
}

TEST_F(RenderPlans, TellReversedDepthFromTheCamera) {
    EXPECT_EQ(plan({}).depth_test, DepthTest::standard);
    camera = perspective_camera({.depth_range = DepthRange::one_to_zero}, {64, 48});
    EXPECT_EQ(plan({}).depth_test, DepthTest::reversed);
}

TEST_F(RenderPlans, StillListTheirResourcesAfterALoaderHasThrown) {
    bool throws = true;
    planner = RenderPlanner({.load_texture = [&](std::string_view) {
        if (std::exchange(throws, false)) throw std::runtime_error("the host's");
        return image_of(1, {red});
    }});
    EXPECT_THROW(plan({plain()}), std::runtime_error);
    const RenderPlan made = plan({plain()});
    EXPECT_EQ(made.new_shaders.size(), 1U);
    EXPECT_EQ(made.new_textures.size(), 1U);
}

} // namespace
} // namespace motes::test
