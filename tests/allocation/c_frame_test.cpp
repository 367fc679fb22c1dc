#include "allocation/heap.hpp"
#include "c/owners.hpp"

#include <array>

namespace motes::test {
namespace {

TEST(SteadyFrameInC, AllocatesNothingWithEventsQueriesAndDrawData) {
    const auto owner = c_world();
    motes_world* world = owner.get();
    const auto effect = c_effect(
        R"("emit": {"rate": 60}, "start": {"life": "0.2 * heat"}, "report": {"birth": true},
                                    "update": [{"type": "callback", "name": "none"}])",
        R"("parameters": {"heat": 1})");
    const motes_instance it = c_play(world, effect);
    auto everywhere = sized<motes_region>();
    everywhere.radius = 9;
    motes_quads* quads = nullptr;
    motes_quads_create(nullptr, &quads);
    const Owned<motes_quads> quads_owner(quads, motes_quads_destroy);
    auto sphere = sized<motes_geometry>();
    sphere.type = MOTES_GEOMETRY_SPHERE;
    sphere.radius = 1;
    ASSERT_EQ(motes_world_add_body(world, &sphere, nullptr, nullptr, nullptr), MOTES_OK);

    std::array<std::size_t, 5> counts{};
    auto particle = sized<motes_particle>();
    auto cost = sized<motes_effect_cost>();
    auto batch = sized<motes_batch>();
    const auto frame = [&] {
        motes_world_set_callback(world, "none", [](void*, const motes_chunk*) {}, nullptr);
        motes_instance_set_number(world, it, "heat", 1);
        motes_instance_move_to(world, it, {1, 0, 0});
        motes_world_step(world);
        motes_world_events(world, MOTES_EVENT_BIRTH, &counts[0]);
        motes_emitter_particles(world, it, 0, nullptr, &particle, 1, &counts[1]);
        motes_world_overlaps(world, &everywhere, nullptr, 0, &counts[2]);
        motes_world_instances(world, nullptr, nullptr, 0, &counts[3]);
        motes_world_take_costs(world, &cost, 1, &counts[4]);
        const motes_draw_list* list = nullptr;
        motes_world_draw_list(world, nullptr, nullptr, &list);
        motes_draw_list_batch(list, 0, &batch);
        motes_quads_build(quads, list);
    };
    for (int i = 0; i < 60; ++i) frame();
    const std::size_t before = heap::allocations();
    for (int i = 0; i < 60; ++i) frame();
    EXPECT_EQ(heap::allocations(), before);
    EXPECT_THAT(counts, testing::ElementsAre(1, batch.count, 1, 1, 1));
}

} // namespace
} // namespace motes::test
