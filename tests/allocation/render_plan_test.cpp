#include "allocation/heap.hpp"
#include "support/effects.hpp"

#include <motes/presets.hpp>
#include <motes/render_plan.hpp>

namespace motes::test {
namespace {

TEST(SteadyRenderPlan, AllocatesNothing) {
    World world;
    for (const Preset& preset : presets()) world.play(*load_preset(preset.name));
    take_steps(world, 30);
    const DrawList list = world.draw_list({});
    for (const bool linear_target : {false, true}) {
        RenderPlanner planner;
        ASSERT_GT(planner.plan(list, {}, {.linear_target = linear_target}).draws.size(), 50U);
        const std::size_t before = heap::allocations();
        const RenderPlan plan = planner.plan(list, {}, {.linear_target = linear_target});
        EXPECT_EQ(heap::allocations(), before);
        EXPECT_TRUE(plan.status);
    }
}

} // namespace
} // namespace motes::test
