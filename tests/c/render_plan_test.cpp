#include "c/owners.hpp"

#include <motes/render_plan.h>

namespace motes::test {
namespace {

class CRenderPlan : public testing::Test {
protected:
    motes_status plan_effect(const std::string& draw, const motes_render_planner_options& options) {
        motes_render_planner* made = nullptr;
        EXPECT_EQ(motes_render_planner_create(&options, &made), MOTES_OK);
        planner.reset(made);
        c_play(world.get(), c_effect(burst_of(3, R"("draw": )" + draw)));
        const motes_draw_list* list = nullptr;
        EXPECT_EQ(motes_world_advance(world.get(), 0.1, nullptr), MOTES_OK);
        EXPECT_EQ(motes_world_draw_list(world.get(), nullptr, nullptr, &list), MOTES_OK);
        return motes_render_planner_plan(made, list, nullptr, nullptr, &plan, &error);
    }

    Owned<motes_world> world = c_world();
    Owned<motes_render_planner> planner{nullptr, motes_render_planner_destroy};
    motes_render_plan plan = sized<motes_render_plan>();
    motes_error error{};
};

TEST_F(CRenderPlan, HasTheResourcesAndTheDrawCalls) {
    ASSERT_EQ(plan_effect(R"({"type": "mesh", "mesh": "builtin:cube", "texture": "builtin:glow"})",
                          sized<motes_render_planner_options>()),
              MOTES_OK);
    ASSERT_GT(plan.draw_count, 0U);
    const motes_draw_call& call = plan.draws[0];
    EXPECT_TRUE(call.has_mesh && call.instanced);
    EXPECT_EQ(call.instance_count, 3U);
    EXPECT_EQ(plan.record_bytes, 3 * sizeof(Sprite));
    ASSERT_EQ(plan.new_mesh_count, 1U);
    EXPECT_EQ(call.vertex_count, plan.new_meshes[0].index_count);
    EXPECT_THAT(motes_shader_vertex(plan.new_shaders[call.shader].shader),
                testing::StartsWith("#version 330"));
    const motes_new_texture_level& last = plan.new_texture_levels[plan.new_texture_level_count - 1];
    EXPECT_EQ(last.width * last.height, 1U);
    EXPECT_EQ(last.level + 1, last.level_count);
    EXPECT_EQ(call.textures[0].handle, last.slot);
    EXPECT_NE(plan.depth_test, MOTES_DEPTH_TEST_AUTOMATIC);
}

TEST_F(CRenderPlan, IsFilledThoughATextureDoesNotLoad) {
    EXPECT_EQ(plan_effect(R"({"texture": "gone.png"})", sized<motes_render_planner_options>()),
              MOTES_GRAPHICS_ERROR);
    EXPECT_THAT(error.text, testing::HasSubstr("gone.png"));
    EXPECT_EQ(plan.draw_count, 1U);
}

TEST_F(CRenderPlan, BindsTheHostsOwnTextures) {
    auto options = sized<motes_render_planner_options>();
    options.find_texture = [](void*, const char*, uint64_t, bool) { return uint64_t{77}; };
    ASSERT_EQ(plan_effect(R"({"texture": "own.png"})", options), MOTES_OK);
    EXPECT_EQ(plan.new_texture_level_count, 0U);
    EXPECT_EQ(plan.draws[0].textures[0].source, MOTES_BINDING_HOST);
    EXPECT_EQ(plan.draws[0].textures[0].handle, 77U);
}

} // namespace
} // namespace motes::test
