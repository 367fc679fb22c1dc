// The calls that fit a world into a host's scene give what those of C++ give.
#include "c/owners.hpp"
#include "core/c/plain_data.hpp"

#include <motes/material.h>
#include <motes/material.hpp>
#include <motes/presets.hpp>

#include <bit>
#include <cstring>
#include <map>

namespace motes::test {
namespace {

/// A world in each language, to be given the same calls.
class CAndCpp : public testing::Test {
protected:
    /// Plays the text in both, with the seed 1.
    void play(std::string_view text, motes_play_options options = sized<motes_play_options>(),
              PlayOptions own_options = {}) {
        effect = c_effect_from(text);
        own_options.seed = options.seed = 1;
        options.has_seed = true;
        ASSERT_EQ(motes_world_play(world(), effect.get(), &options, &it, nullptr), MOTES_OK);
        ASSERT_EQ(own.play(*read_effect(text), own_options).id, it);
    }

    void advance(double dt) {
        own.advance(dt);
        ASSERT_EQ(motes_world_advance(world(), dt, nullptr), MOTES_OK);
        EXPECT_EQ(motes_world_hash(world()), own.hash());
    }

    /// Returns how many records both lists have.
    std::size_t expect_same_lists(const motes_draw_options& options = sized<motes_draw_options>(),
                                  const DrawListOptions& own_options = {}) {
        const auto seeing = detail::c::to_c(camera);
        EXPECT_EQ(motes_world_draw_list(world(), &seeing, &options, &list), MOTES_OK);
        own_list = own.draw_list(camera, own_options);
        EXPECT_EQ(motes_draw_list_count(list), own_list.batches.size());
        std::size_t records = 0;
        for (std::size_t i = 0; i < own_list.batches.size(); ++i) {
            const Batch& expected = own_list.batches[i];
            const motes_batch batch = batch_at(i);
            EXPECT_EQ(batch.layer, expected.layer);
            EXPECT_EQ(bytes_of(batch.data, batch.count * batch.stride),
                      bytes_of(expected.data, expected.count * expected.stride));
            EXPECT_EQ(bytes_of(batch.extras, batch.count * batch.extras_stride),
                      bytes_of(expected.extras, expected.count * expected.extras_stride));
            records += batch.count;
        }
        return records;
    }

    [[nodiscard]] motes_batch batch_at(std::size_t index) const {
        auto batch = sized<motes_batch>();
        EXPECT_EQ(motes_draw_list_batch(list, index, &batch), MOTES_OK);
        return batch;
    }

    static std::string_view bytes_of(const void* data, std::size_t size) {
        return {static_cast<const char*>(data), size};
    }

    motes_world* world() { return owner.get(); }

    Owned<motes_world> owner = c_world();
    Owned<motes_effect> effect{nullptr, motes_effect_destroy};
    motes_instance it = 0;
    const motes_draw_list* list = nullptr;
    World own;
    DrawList own_list;
    Camera camera = perspective_camera({.eye = {1, 2, 9}}, {640, 360});
};

const std::string jet = effect_text(
    R"("emit": {"rate": 90}, "prewarm": 0.5, "external_forces": 1, "start": {"velocity": [1, 2, 0.5]},
       "update": [{"type": "gravity"}], "report": {"birth": true, "death": true})");

TEST_F(CAndCpp, HaveTheSameConventionsAndCameras) {
    for (motes_axes axes = 0; axes <= MOTES_AXES_Z_UP_LEFT_HANDED; ++axes) {
        auto settings = sized<motes_world_settings>();
        settings.units_per_meter = 100;
        settings.axes = axes;
        settings.color_space = MOTES_COLOR_SPACE_LINEAR;
        settings.depth_range = MOTES_DEPTH_ZERO_TO_ONE;
        owner = c_world(&settings);
        const Axes own_axes{static_cast<std::uint8_t>(axes)};
        own = *World::create({.units_per_meter = 100,
                              .axes = own_axes,
                              .color_space = ColorSpace::linear,
                              .depth_range = DepthRange::zero_to_one});

        auto view = sized<motes_perspective_view>();
        view.eye = motes_to_axes(axes, {100, 200, 600});
        view.axes = axes;
        view.depth_range = MOTES_DEPTH_ZERO_TO_ONE;
        motes_camera made;
        ASSERT_EQ(motes_perspective_camera(&view, 64, 36, &made), MOTES_OK);
        camera = perspective_camera({.eye = to_axes(own_axes, {100, 200, 600}),
                                     .up = to_axes(own_axes, {0, 1, 0}),
                                     .axes = own_axes,
                                     .depth_range = DepthRange::zero_to_one},
                                    {64, 36});
        EXPECT_EQ(std::to_array(made.view), camera.view);
        EXPECT_EQ(std::to_array(made.projection), camera.projection);

        play(std::ranges::find(presets(), "fire", &Preset::name)->text);
        advance(0.1);
        EXPECT_GT(expect_same_lists(), 0U);
    }
}

TEST_F(CAndCpp, RefuseAConstantThatIsUnknown) {
    auto settings = sized<motes_world_settings>();
    settings.axes = 256;
    motes_world* made = nullptr;
    EXPECT_EQ(motes_world_create(&settings, &made, nullptr), MOTES_INVALID_ARGUMENT);
    auto options = sized<motes_draw_options>();
    options.order = 4;
    EXPECT_EQ(motes_world_draw_list(world(), nullptr, &options, &list), MOTES_INVALID_ARGUMENT);
}

TEST_F(CAndCpp, PlayWithTheSameOptionsAndModifiers) {
    const motes_modifiers modifiers{
        sizeof modifiers, {1, 0.5F, 0, 1}, 0.5F, {1, 2, 3}, true, true, true, true};
    auto options = sized<motes_play_options>();
    options.scale = 2;
    options.modifiers = &modifiers;
    options.layer = 3;
    options.skip_prewarm = true;
    play(jet, options,
         {.scale = 2,
          .modifiers = {{1, 0.5F, 0, 1}, 0.5F, true, {1, 2, 3}, true},
          .prewarm = false,
          .layer = 3});
    advance(0.2);
    EXPECT_NEAR(static_cast<double>(expect_same_lists()), 18, 1);

    ASSERT_EQ(motes_instance_set_modifiers(world(), it, nullptr), MOTES_OK);
    own.set_modifiers({it}, {});
    advance(0.2);
    expect_same_lists();
}

TEST_F(CAndCpp, PushParticlesWithTheSameWindAndFields) {
    play(jet);
    const motes_force_field field{{0, 1, 0}, 5, 0.25F, 2, 3, {1, 1, 0}, {0, 0, 4}, 0.5F};
    const ForceField own_field{{0, 1, 0}, 5, 0.25F, 2, 3, {1, 1, 0}, {0, 0, 4}, 0.5F};
    ASSERT_EQ(motes_world_set_force_fields(world(), &field, 1), MOTES_OK);
    ASSERT_EQ(motes_world_set_wind(world(), {3, 0, 1}), MOTES_OK);
    ASSERT_TRUE(own.set_force_fields({&own_field, 1}) && own.set_wind({3, 0, 1}));
    advance(0.2);
    EXPECT_GT(expect_same_lists(), 0U);
}

TEST_F(CAndCpp, ChooseTheSameInstancesForAList) {
    auto options = sized<motes_play_options>();
    for (std::int32_t i = 0; i < 4; ++i) {
        options.layer = i;
        options.camera_mask = 1U << i;
        play(jet, options, {.layer = i, .camera_mask = 1U << i});
    }
    advance(0.1);
    const std::size_t each = expect_same_lists() / 4;
    ASSERT_GT(each, 0U);

    auto some = sized<motes_draw_options>();
    some.has_layers = true;
    EXPECT_EQ(expect_same_lists(some, {.min_layer = 0, .max_layer = 0}), each);
    some = sized<motes_draw_options>();
    some.camera_mask = 6;
    EXPECT_EQ(expect_same_lists(some, {.camera_mask = 6}), 2 * each);
    some = sized<motes_draw_options>();
    some.has_instances = true;
    EXPECT_EQ(expect_same_lists(some, {.instances = std::span<const Instance>()}), 0U);
    some.instances = &it;
    some.instance_count = 1;
    const Instance last{it};
    EXPECT_EQ(expect_same_lists(some, {.instances = std::span(&last, 1)}), each);
}

TEST_F(CAndCpp, HaveTheSameEvents) {
    play(jet);
    for (int i = 0; i < 3; ++i) advance(0.25);
    for (const auto& [type, expected] :
         {std::pair(MOTES_EVENT_BIRTH, own.births()), {MOTES_EVENT_DEATH, own.deaths()}}) {
        std::size_t count = 0;
        const motes_particle_event* events = motes_world_events(world(), type, &count);
        ASSERT_EQ(count, expected.size());
        ASSERT_GT(count, 0U);
        for (std::size_t i = 0; i < count; ++i) {
            const motes_particle_event& e = events[i];
            const auto vector = [](motes_vec3 v) { return Vec3{v.x, v.y, v.z}; };
            EXPECT_EQ((ParticleEvent{{e.instance},
                                     e.emitter,
                                     e.particle_id,
                                     e.body_id,
                                     e.user_data,
                                     e.time,
                                     vector(e.point),
                                     vector(e.normal),
                                     vector(e.velocity),
                                     e.size,
                                     std::bit_cast<Color>(e.color)}),
                      expected[i]);
        }
    }
    std::size_t count = 1;
    EXPECT_EQ(motes_world_events(world(), 3, &count), nullptr);
    EXPECT_EQ(count, 0U);
}

TEST_F(CAndCpp, DescribeAndShadeABatchAlike) {
    play(effect_text(burst_of(
        3,
        R"("start": {"speed": 1}, "draw": {"facing": "flat", "fog": 0.5, "cull": "back", "material": {"name": "lava"}})")));
    advance(0.1);
    auto options = sized<motes_draw_options>();
    options.motion_vectors = true;
    ASSERT_EQ(expect_same_lists(options, {.motion_vectors = true}), 3U);
    const motes_batch batch = batch_at(0);
    const Batch& expected = own_list.batches[0];
    EXPECT_STREQ(batch.host_material, "lava");
    EXPECT_EQ(batch.fog, 0.5F);
    EXPECT_EQ(batch.cull, MOTES_CULL_BACK);

    auto attribute = sized<motes_attribute>();
    std::size_t index = 0;
    for (; motes_batch_attribute(&batch, index, &attribute) == MOTES_OK; ++index) {
        const auto byte = [](std::uint32_t value) { return static_cast<std::uint8_t>(value); };
        EXPECT_EQ((VertexAttribute{attribute.name, AttributeKind{byte(attribute.kind)},
                                   AttributeType{byte(attribute.type)}, byte(attribute.parts),
                                   VertexStream{byte(attribute.stream)}, attribute.offset}),
                  expected.attributes[index]);
    }
    EXPECT_EQ(index, expected.attributes.size());

    auto choices = sized<motes_shader_options>();
    choices.language = MOTES_LANGUAGE_GLSL_ES;
    choices.fog = true;
    motes_shader* shader = nullptr;
    ASSERT_EQ(motes_shader_create(&batch, &choices, &shader), MOTES_OK);
    const Shader own_shader =
        make_shader(expected, {.language = ShaderLanguage::glsl_es, .fog = true});
    EXPECT_EQ(motes_shader_vertex(shader), own_shader.vertex);
    EXPECT_EQ(motes_shader_fragment(shader), own_shader.fragment);
    motes_shader_destroy(shader);

    const auto uniforms = c_buffer();
    ASSERT_EQ(motes_draw_list_uniforms(list, nullptr, nullptr, nullptr, uniforms.get()), MOTES_OK);
    const FrameUniforms frame = frame_uniforms(own_list, camera, {});
    EXPECT_EQ(bytes_of(motes_buffer_data(uniforms.get()), motes_buffer_size(uniforms.get())),
              bytes_of(&frame, sizeof frame));
}

/// The blocks that a world has of it, and their sizes.
struct Blocks {
    std::map<void*, std::size_t> blocks;
    std::size_t allocations = 0;

    motes_allocator allocator() {
        return {[](void* user, std::size_t bytes, std::size_t alignment) {
                    void* block = operator new(bytes, std::align_val_t{alignment});
                    static_cast<Blocks*>(user)->blocks[block] = bytes;
                    ++static_cast<Blocks*>(user)->allocations;
                    return block;
                },
                [](void* user, void* block, std::size_t bytes, std::size_t alignment) {
                    EXPECT_EQ(static_cast<Blocks*>(user)->blocks.extract(block).mapped(), bytes);
                    operator delete(block, std::align_val_t{alignment});
                },
                this};
    }

    [[nodiscard]] bool holds(const void* address) const {
        const auto after = blocks.upper_bound(const_cast<void*>(address));
        if (after == blocks.begin()) return false;
        const auto& [start, size] = *std::prev(after);
        return address < static_cast<const char*>(start) + size;
    }
};

TEST(CMemory, ComesFromTheHostsAllocatorAndGoesBackToIt) {
    Blocks taken;
    auto settings = sized<motes_world_settings>();
    settings.allocator = taken.allocator();
    auto world = c_world(&settings);
    EXPECT_TRUE(taken.holds(world.get()));
    const motes_instance it = c_play(world.get(), c_effect(R"("start": {"life": 0.1})"));
    motes_draw_list* list = nullptr;
    ASSERT_EQ(motes_draw_list_create(&list), MOTES_OK);
    auto options = sized<motes_draw_options>();
    options.has_instances = true;
    options.instances = &it;
    options.instance_count = 1;
    const std::array<motes_particle_values, 9> added{sized<motes_particle_values>()};

    std::size_t settled = 0;
    for (int frame = 0; frame < 60; ++frame) {
        if (frame == 30) settled = taken.allocations;
        ASSERT_EQ(motes_emitter_add(world.get(), it, 0, added.data(), added.size(), nullptr),
                  MOTES_OK);
        ASSERT_EQ(motes_world_step(world.get()), MOTES_OK);
        ASSERT_EQ(motes_world_fill_draw_list(world.get(), nullptr, &options, list), MOTES_OK);
    }
    EXPECT_EQ(taken.allocations, settled);

    auto stats = sized<motes_memory_stats>();
    ASSERT_EQ(motes_world_memory(world.get(), &stats), MOTES_OK);
    std::size_t bytes = 0;
    for (const auto& [block, size] : taken.blocks) bytes += size;
    EXPECT_EQ(stats.bytes, bytes);
    EXPECT_EQ(stats.blocks, taken.blocks.size());
    EXPECT_EQ(stats.allocations, taken.allocations);

    world.reset();
    auto batch = sized<motes_batch>();
    ASSERT_EQ(motes_draw_list_batch(list, 0, &batch), MOTES_OK);
    EXPECT_TRUE(taken.holds(batch.data));
    motes_draw_list_destroy(list);
    EXPECT_TRUE(taken.blocks.empty());
}

TEST(CMemory, AWantOfItHasItsOwnStatusAtEachAllocation) {
    const auto effect = c_effect(R"("emit": {"rate": 100})");
    motes_status status = MOTES_OUT_OF_MEMORY;
    for (int granted = 0; status != MOTES_OK; ++granted) {
        int left = granted;
        auto settings = sized<motes_world_settings>();
        settings.allocator = {[](void* user, std::size_t bytes, std::size_t alignment) {
                                  return --*static_cast<int*>(user) < 0
                                             ? nullptr
                                             : operator new(bytes, std::align_val_t{alignment});
                              },
                              [](void*, void* block, std::size_t, std::size_t alignment) {
                                  operator delete(block, std::align_val_t{alignment});
                              },
                              &left};
        motes_world* world = nullptr;
        status = motes_world_create(&settings, &world, nullptr);
        if (status == MOTES_OK)
            status = motes_world_play(world, effect.get(), nullptr, nullptr, nullptr);
        motes_world_destroy(world);
        ASSERT_THAT(status, testing::AnyOf(MOTES_OK, MOTES_OUT_OF_MEMORY)) << granted;
    }
}

} // namespace
} // namespace motes::test
