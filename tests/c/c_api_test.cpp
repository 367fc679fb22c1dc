// What the C API adds to C++: statuses, structs that grow, and callbacks. The C program in
// tests/compat makes every call.
#include "c/owners.hpp"
#include "support/scratch_folder.hpp"

#include <motes/presets.hpp>

#include <cstring>
#include <limits>

namespace motes::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class CApi : public testing::Test {
protected:
    Owned<motes_world> owner = c_world();
    motes_world* world = owner.get();
    motes_error error{};
};

void put_bytes(motes_buffer* buffer, std::string_view bytes) {
    ASSERT_EQ(motes_buffer_resize(buffer, bytes.size()), MOTES_OK);
    bytes.copy(static_cast<char*>(motes_buffer_data(buffer)), bytes.size());
}

void expect_same_batch(const motes_batch& batch, const Batch& own) {
    EXPECT_EQ(batch.texture, own.texture->source);
    EXPECT_EQ(batch.mesh != nullptr, own.layout == Layout::mesh);
    EXPECT_EQ(batch.destination_factor, static_cast<std::uint32_t>(own.blend.destination));
    EXPECT_EQ(
        (Material{batch.disc, batch.repeat, batch.solid, batch.rounded, batch.softness,
                  batch.lighting, batch.distortion, batch.erosion_edge, batch.specular,
                  batch.shininess, batch.nearest ? Filter::nearest : Filter::linear, batch.mirror,
                  batch.clamp_u, batch.clamp_v, static_cast<Cull>(batch.cull), batch.fog}),
        own.material);
    ASSERT_EQ(batch.count * batch.stride, own.count * own.stride);
    EXPECT_EQ(std::memcmp(batch.data, own.data, own.count * own.stride), 0);
}

TEST_F(CApi, EveryPresetHasTheHashAndTheDrawDataOfCpp) {
    const Camera camera = perspective_camera({.eye = {1, 2, 6}}, {640, 360});
    auto view = sized<motes_perspective_view>();
    view.eye = {1, 2, 6};
    motes_camera seeing;
    ASSERT_EQ(motes_perspective_camera(&view, 640, 360, &seeing), MOTES_OK);
    for (const Preset& preset : presets()) {
        SCOPED_TRACE(preset.name);
        World own;
        own.play(*load_preset(preset.name), {.seed = 1});
        const auto from_c = c_world();
        c_play(from_c.get(), c_effect_from(preset.text));
        own.advance(0.21);
        ASSERT_EQ(motes_world_advance(from_c.get(), 0.21, nullptr), MOTES_OK);
        EXPECT_EQ(motes_world_hash(from_c.get()), own.hash());

        const DrawList expected = own.draw_list(camera);
        const motes_draw_list* list = nullptr;
        ASSERT_EQ(motes_world_draw_list(from_c.get(), &seeing, nullptr, &list), MOTES_OK);
        ASSERT_EQ(motes_world_step(from_c.get()), MOTES_OK);
        ASSERT_EQ(motes_draw_list_count(list), expected.batches.size());
        for (std::size_t i = 0; i < expected.batches.size(); ++i) {
            auto batch = sized<motes_batch>();
            ASSERT_EQ(motes_draw_list_batch(list, i, &batch), MOTES_OK);
            expect_same_batch(batch, expected.batches[i]);
        }
    }
}

TEST_F(CApi, AnErrorHasTheFileThePlaceAndTheCause) {
    const std::string_view text = "{\"motes\": 1,\n \"emitters\": [{\"emitt\": {}}]}";
    auto* effect = reinterpret_cast<motes_effect*>(&error);
    EXPECT_EQ(motes_effect_read(text.data(), text.size(), "fx/é.json", nullptr, &effect, &error),
              MOTES_BAD_EFFECT);
    EXPECT_EQ(effect, nullptr);
    EXPECT_EQ(error.line, 2U);
    EXPECT_EQ(error.column, 16U);
    EXPECT_THAT(error.text, testing::AllOf(StartsWith("fx/é.json:2:16: "), HasSubstr("'emit'")));

    ASSERT_EQ(motes_effect_load_preset("fire", &effect, &error), MOTES_OK);
    EXPECT_STREQ(error.text, "");
    EXPECT_EQ(error.line, 0U);
    motes_effect_destroy(effect);
}

TEST_F(CApi, ALongErrorIsCutBetweenCharacters) {
    std::string path;
    while (path.size() < 3000) path += "é";
    motes_effect* effect = nullptr;
    EXPECT_EQ(motes_effect_read("", 0, path.c_str(), nullptr, &effect, &error), MOTES_BAD_EFFECT);
    EXPECT_EQ(error.text, path.substr(0, sizeof error.text - 2));
}

TEST_F(CApi, StatusesTellWhyACallWasRefused) {
    const auto effect = c_effect(R"("emit": {"rate": "heat"})", R"("parameters": {"heat": 1})");
    const motes_instance instance = c_play(world, effect);
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    EXPECT_EQ(motes_instance_set_number(world, instance, "heat", nan), MOTES_INVALID_ARGUMENT);
    EXPECT_EQ(motes_instance_set_number(world, instance, "cold", 1), MOTES_NOT_FOUND);
    EXPECT_EQ(motes_instance_set_vector(world, instance, "heat", {}), MOTES_NOT_FOUND);
    const motes_transform flat_pose{{}, {0, 0, 0, 1}, 0};
    EXPECT_EQ(motes_instance_move(world, instance, &flat_pose), MOTES_INVALID_ARGUMENT);
    EXPECT_EQ(motes_instance_kill(world, instance), MOTES_OK);
    EXPECT_EQ(motes_instance_kill(world, instance), MOTES_STALE_HANDLE);
    EXPECT_EQ(motes_body_remove(world, 1), MOTES_STALE_HANDLE);

    const motes_parameter misspelt{"haet", 1, {2}};
    auto options = sized<motes_play_options>();
    options.parameters = &misspelt;
    options.parameter_count = 1;
    EXPECT_EQ(motes_world_play(world, effect.get(), &options, nullptr, &error),
              MOTES_INVALID_ARGUMENT);
    EXPECT_THAT(error.text, HasSubstr("did you mean 'heat'"));

    auto field = sized<motes_geometry>();
    field.type = MOTES_GEOMETRY_HEIGHT_FIELD;
    field.heights = &nan;
    field.columns = field.rows = 1U << 31U;
    EXPECT_EQ(motes_world_add_body(world, &field, nullptr, nullptr, &error),
              MOTES_INVALID_ARGUMENT);
    EXPECT_THAT(error.text, HasSubstr("triangles at most"));
}

TEST_F(CApi, NullIsRefused) {
    const motes_instance instance = c_play(world, c_effect(burst_of(1, R"("name": "a")")));
    motes_world_step(world);
    motes_effect* effect = nullptr;
    for (const motes_status status :
         {motes_world_step(nullptr), motes_world_create(nullptr, nullptr, nullptr),
          motes_world_play(world, nullptr, nullptr, nullptr, nullptr),
          motes_effect_load(nullptr, nullptr, &effect, nullptr),
          motes_effect_read(nullptr, 1, nullptr, nullptr, &effect, nullptr),
          motes_effect_load_preset("fire", nullptr, nullptr), motes_world_counts(world, nullptr),
          motes_instance_move(world, instance, nullptr),
          motes_instance_age(world, instance, nullptr),
          motes_instance_set_number(world, instance, nullptr, 1),
          motes_emitter_add(world, instance, 0, nullptr, 1, nullptr),
          motes_emitter_particles(world, instance, 0, nullptr, nullptr, 1, nullptr),
          motes_world_add_body(world, nullptr, nullptr, nullptr, nullptr),
          motes_world_cast(world, nullptr, nullptr), motes_quads_build(nullptr, nullptr),
          motes_world_draw_list(world, nullptr, nullptr, nullptr),
          motes_buffer_resize(nullptr, 1)}) {
        EXPECT_EQ(status, MOTES_INVALID_ARGUMENT);
    }
    EXPECT_EQ(motes_world_hash(nullptr), 0U);
    EXPECT_EQ(motes_world_body_count(nullptr), 0U);
    EXPECT_EQ(motes_effect_emitter_name(nullptr, 0), nullptr);
    motes_world_destroy(nullptr);
}

TEST_F(CApi, AnOlderCallersStructsAreShorter) {
    auto settings = sized<motes_world_settings>();
    settings.step_rate = 100;
    settings.simd = "beyond the struct's end";
    settings.struct_size = offsetof(motes_world_settings, simd);
    const auto old = c_world(&settings);
    c_play(old.get(), c_effect(burst_of(5, R"("name": "a")")));
    ASSERT_EQ(motes_world_advance(old.get(), 0.1, nullptr), MOTES_OK);
    EXPECT_EQ(motes_world_step_count(old.get()), 10U);

    motes_counts counts{offsetof(motes_counts, spawned), 0, 77, 77, 77, 77};
    EXPECT_EQ(motes_world_counts(old.get(), &counts), MOTES_OK);
    EXPECT_EQ(counts.live, 5U);
    EXPECT_EQ(counts.spawned, 77U);
}

TEST_F(CApi, CountsTheParticlesOfARegionWithNoRoomForThem) {
    const motes_instance instance = c_play(world, c_effect(R"("name": "a")"));
    auto values = sized<motes_particle_values>();
    values.given = MOTES_GIVEN_POSITION;
    for (const float x : {0.0F, 1.0F, 2.0F, 3.0F}) {
        values.position = {x, 0, 0};
        ASSERT_EQ(motes_emitter_add(world, instance, 0, &values, 1, nullptr), MOTES_OK);
    }
    auto region = sized<motes_region>();
    region.type = MOTES_REGION_SPHERE;
    region.radius = 2.5F;
    std::size_t count = 0;
    EXPECT_EQ(motes_emitter_particles(world, instance, 0, &region, nullptr, 0, &count), MOTES_OK);
    EXPECT_EQ(count, 3U);
}

TEST_F(CApi, GivesAndClearsAnInstancesVelocity) {
    const auto effect = c_effect(R"("space": "local", )" + burst_of(1, R"("start": {"life": 9})"));
    auto options = sized<motes_play_options>();
    options.velocity = {3, 0, 0};
    options.has_velocity = true;
    motes_instance instance = 0;
    ASSERT_EQ(motes_world_play(world, effect.get(), &options, &instance, nullptr), MOTES_OK);
    const auto speed = [&] {
        auto particle = sized<motes_particle>();
        std::size_t count = 0;
        motes_world_step(world);
        motes_emitter_particles(world, instance, 0, nullptr, &particle, 1, &count);
        return particle.velocity.x;
    };
    EXPECT_EQ(speed(), 3);
    EXPECT_EQ(motes_instance_set_velocity(world, instance, {5, 0, 0}), MOTES_OK);
    EXPECT_EQ(speed(), 5);
    EXPECT_EQ(motes_instance_clear_velocity(world, instance), MOTES_OK);
    EXPECT_EQ(speed(), 0);
}

TEST_F(CApi, ANewerCallersStructsAreLonger) {
    struct Values {
        motes_particle_values known;
        std::uint64_t added_later;
    };
    struct Found {
        motes_particle known;
        std::uint64_t added_later = 77;
    };
    const motes_instance instance = c_play(world, c_effect(R"("name": "a")"));
    std::array<Values, 2> values{};
    values[0].known.struct_size = sizeof(Values);
    values[1].known.given = MOTES_GIVEN_LIFE;
    values[1].known.life = 9;
    ASSERT_EQ(motes_emitter_add(world, instance, 0, &values[0].known, 2, nullptr), MOTES_OK);
    values[1].added_later = 1;
    EXPECT_EQ(motes_emitter_add(world, instance, 0, &values[0].known, 2, nullptr),
              MOTES_INVALID_ARGUMENT);

    std::array<Found, 2> found{};
    found[0].known.struct_size = sizeof(Found);
    std::size_t count = 0;
    ASSERT_EQ(motes_emitter_particles(world, instance, 0, nullptr, &found[0].known, 2, &count),
              MOTES_OK);
    EXPECT_EQ(count, 2U);
    EXPECT_EQ(found[1].known.life, 9);
    EXPECT_EQ(found[1].added_later, 0U);
}

TEST_F(CApi, AStructWithNoSizeIsRefusedAndNothingHappens) {
    motes_advanced advanced{};
    EXPECT_EQ(motes_world_advance(world, 0.1, &advanced), MOTES_INVALID_ARGUMENT);
    EXPECT_EQ(motes_world_step_count(world), 0U);
    const motes_world_settings settings{};
    motes_world* made = world;
    EXPECT_EQ(motes_world_create(&settings, &made, &error), MOTES_INVALID_ARGUMENT);
    EXPECT_THAT(error.text, HasSubstr("struct_size"));
    EXPECT_EQ(made, nullptr);
}

TEST_F(CApi, ACallbackMayQueryBodiesAndIsRefusedTheRest) {
    c_play(world, c_effect(burst_of(1, R"("update": [{"type": "callback", "name": "ask"}])")));
    const motes_callback ask = [](void* user, const motes_chunk* chunk) {
        auto* own = static_cast<motes_world*>(user);
        EXPECT_EQ(motes_instance_kill(own, chunk->instance), MOTES_BUSY);
        EXPECT_EQ(motes_world_step(own), MOTES_BUSY);
        const motes_ray ray{};
        auto hit = sized<motes_ray_hit>();
        if (motes_world_cast(own, &ray, &hit) == MOTES_NOT_FOUND) chunk->life[0] = 0;
    };
    ASSERT_EQ(motes_world_set_callback(world, "ask", ask, world), MOTES_OK);
    ASSERT_EQ(motes_world_advance(world, 0.1, nullptr), MOTES_OK);
    EXPECT_EQ(motes_world_ended_count(world), 1U);
}

TEST_F(CApi, NoExceptionLeavesIt) {
    EXPECT_EQ(motes_buffer_resize(c_buffer().get(), ~std::size_t{0}), MOTES_OUT_OF_MEMORY);

    auto loaders = sized<motes_loaders>();
    loaders.read_file = [](void*, const char*, motes_buffer*) -> bool { throw std::bad_alloc(); };
    motes_effect* effect = nullptr;
    EXPECT_EQ(motes_effect_load("a.json", &loaders, &effect, &error), MOTES_OUT_OF_MEMORY);
    EXPECT_STREQ(error.text, "out of memory");

    c_play(world, c_effect(burst_of(1, R"("update": [{"type": "callback", "name": "bad"}])")));
    motes_world_set_callback(world, "bad", [](void*, const motes_chunk*) { throw 1; }, nullptr);
    EXPECT_EQ(motes_world_advance(world, 0.1, nullptr), MOTES_INTERNAL_ERROR);
}

TEST_F(CApi, AnEffectAndItsImageComeFromTheHost) {
    auto loaders = sized<motes_loaders>();
    loaders.read_file = [](void*, const char* path, motes_buffer* bytes) {
        put_bytes(bytes,
                  effect_text(burst_of(20, R"("shape": {"type": "image", "file": "a.png"})")));
        return std::string_view(path) == "fx/logo.json";
    };
    // Of its two pixels, only the right one is opaque.
    loaders.load_image = [](void*, const char* source, std::uint32_t* width, std::uint32_t* height,
                            motes_buffer* pixels) {
        *width = 2;
        *height = 1;
        put_bytes(pixels, {"\0\0\0\0\xff\xff\xff\xff", 8});
        return std::string_view(source) == "fx/a.png";
    };
    motes_effect* effect = nullptr;
    EXPECT_EQ(motes_effect_load("fx/none.json", &loaders, &effect, &error), MOTES_BAD_EFFECT);
    EXPECT_STREQ(error.text, "fx/none.json: the host cannot read the file");
    ASSERT_EQ(motes_effect_load("fx/logo.json", &loaders, &effect, &error), MOTES_OK) << error.text;
    const motes_instance instance = c_play(world, {effect, motes_effect_destroy});
    motes_world_step(world);

    std::array<motes_particle, 20> particles{sized<motes_particle>()};
    std::size_t count = 0;
    motes_emitter_particles(world, instance, 0, nullptr, particles.data(), 20, &count);
    ASSERT_EQ(count, 20U);
    for (const motes_particle& particle : particles) EXPECT_GE(particle.position.x, 0);
}

TEST_F(CApi, TheFilesThatATextNamesComeFromTheHost) {
    auto loaders = sized<motes_loaders>();
    loaders.read_file = [](void*, const char* path, motes_buffer* bytes) {
        const bool is_field = std::string_view(path) == "fx/wind.fga";
        put_bytes(bytes, is_field ? "1,1,1, -1,-1,-1, 1,1,1, 0,0,1"
                                  : R"({"motes": 1, "emitters": [{"name": "a"},
                                        {"update": [{"type": "vector_field", "file": "wind.fga"}]}]})");
        return is_field || std::string_view(path) == "fx/part.json";
    };
    const std::string text = effect_text(R"("effect": "part.json")");
    motes_effect* effect = nullptr;
    ASSERT_EQ(motes_effect_read(text.data(), text.size(), "fx/all.json", &loaders, &effect, &error),
              MOTES_OK)
        << error.text;
    EXPECT_STREQ(motes_effect_name(effect), "all");
    EXPECT_GE(motes_effect_emitter_count(effect), 2U);
    EXPECT_THAT(motes_effect_emitter_name(effect, 0), testing::EndsWith("a"));
    motes_effect_destroy(effect);
}

TEST_F(CApi, AnEffectComesFromAFileWithAnyName) {
    const ScratchFolder folder;
    const std::string path = folder.write("é 火.json", effect_text(R"("name": "a")")).string();
    motes_effect* effect = nullptr;
    ASSERT_EQ(motes_effect_load(path.c_str(), nullptr, &effect, &error), MOTES_OK) << error.text;
    EXPECT_STREQ(motes_effect_emitter_name(effect, 0), "a");
    motes_effect_destroy(effect);
}

TEST_F(CApi, QuadsAskOnceForAMeshOfTheHosts) {
    int asked = 0;
    auto loaders = sized<motes_loaders>();
    loaders.user = &asked;
    loaders.load_mesh = [](void* user, const char*, motes_buffer* vertices, motes_buffer* indices) {
        ++*static_cast<int*>(user);
        return motes_generate_mesh("builtin:cube", vertices, indices) == MOTES_OK &&
               motes_buffer_resize(indices, 3 * sizeof(std::uint32_t)) == MOTES_OK;
    };
    motes_quads* quads = nullptr;
    ASSERT_EQ(motes_quads_create(&loaders, &quads), MOTES_OK);
    c_play(world, c_effect(burst_of(2, R"("draw": {"type": "mesh", "mesh": "shard.obj"})")));
    auto triangles = sized<motes_triangles>();
    for (int frame = 0; frame < 2; ++frame) {
        motes_world_step(world);
        const motes_draw_list* list = nullptr;
        motes_world_draw_list(world, nullptr, nullptr, &list);
        EXPECT_EQ(motes_quads_build(quads, list), MOTES_OK);
        EXPECT_EQ(motes_quads_batch(quads, 0, &triangles), MOTES_OK);
    }
    EXPECT_EQ(triangles.index_count, 6U);
    EXPECT_EQ(asked, 1);
    motes_quads_destroy(quads);
}

TEST_F(CApi, ADamagedSnapshotIsRefusedAndAWholeOneOpensInCpp) {
    const std::string text = effect_text(R"("emit": {"rate": 100})");
    c_play(world, c_effect_from(text));
    motes_world_advance(world, 0.2, nullptr);
    const auto buffer = c_buffer();
    ASSERT_EQ(motes_world_save(world, nullptr, buffer.get(), &error), MOTES_OK);
    const std::span bytes(static_cast<std::byte*>(motes_buffer_data(buffer.get())),
                          motes_buffer_size(buffer.get()));
    World own;
    ASSERT_TRUE(own.restore(bytes, std::array{*read_effect(text)}));
    EXPECT_EQ(own.hash(), motes_world_hash(world));

    bytes[bytes.size() / 2] ^= std::byte{1};
    EXPECT_EQ(motes_world_restore(world, bytes.data(), bytes.size(), nullptr, 0, &error),
              MOTES_BAD_SNAPSHOT);
    EXPECT_STRNE(error.text, "");
    EXPECT_EQ(own.hash(), motes_world_hash(world));
    EXPECT_EQ(motes_instance_seek(world, 0, 1, &error), MOTES_STALE_HANDLE);
    EXPECT_STREQ(error.text, motes_status_text(MOTES_STALE_HANDLE));
}

} // namespace
} // namespace motes::test
