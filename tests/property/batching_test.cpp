// Instances of one effect run its programs together. Instances that each have a copy of it cannot,
// and so are the reference.
#include "property/random_effect.hpp"
#include "property/seeds.hpp"
#include "support/battle.hpp"

#include <motes/effect_file.hpp>
#include <motes/presets.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

namespace motes::test {
namespace {

struct Crowd {
    std::size_t instances = 5;
    int frames = 20;
    WorldSettings settings{.step_rate = 20, .max_particles = 20'000};
    /// Which unborn particles are drawn at the world's limit depends on how emitters are grouped.
    bool draws = true;
};

/// The sum of a hash of each record: the two worlds may draw emitters in different orders, and so
/// join an additive batch to different neighbours, which clears its alpha.
std::size_t digest_in_any_order(const DrawList& list) {
    std::size_t sum = 0;
    for (const Batch& batch : list.batches) {
        const bool is_large = batch.stride == sizeof(Sprite);
        const std::size_t color = is_large ? offsetof(Sprite, color) : offsetof(Billboard, color);
        for (std::size_t i = 0; i < batch.count; ++i) {
            std::string record(static_cast<const char*>(batch.data) + i * batch.stride,
                               batch.stride);
            sum += std::hash<std::string>()(record.erase(color + 6, 2));
        }
    }
    return sum;
}

/// They differ in age, pose, motion, detail, pace and the first parameter that is a number.
Transcript play_crowd(const Crowd& crowd, const std::function<CompiledEffect()>& effect_for) {
    World world = *World::create(crowd.settings);
    const Arena arena(world);
    const Camera camera = perspective_camera({.eye{3, 5, 20}}, {640, 480});
    std::vector<Instance> instances;
    Transcript transcript;
    for (int frame = 0; frame < crowd.frames; ++frame) {
        while (instances.size() < crowd.instances * std::min(frame + 1, 3) / 3) {
            const auto n = static_cast<float>(instances.size() % 7);
            const CompiledEffect effect = effect_for();
            instances.push_back(world.play(effect, {.position = {n - 3, n / 8, 0},
                                                    .rotation = rotation_about({1, 2, 0}, 9 * n),
                                                    .scale = 1 + n / 8}));
            for (const NamedValue& parameter : effect.source().parameters) {
                if (world.set_parameter(instances.back(), parameter.name, 1 + n / 4)) break;
            }
        }
        world.move_to(instances.front(), {static_cast<float>(frame) / 4, 1, 0});
        if (frame == 5) world.set_detail(instances[1], 0.5F);
        if (frame == 8) world.stop(instances[2]);
        if (frame == 12) world.set_time_scale(instances.back(), 1.5);
        arena.move(world);
        world.advance((frame % 3 == 0 ? 1 : 1.5) / crowd.settings.step_rate);
        const std::size_t pictures = transcript.pictures.size();
        transcript.note(world, camera);
        transcript.pictures.resize(pictures);
        if (crowd.draws)
            transcript.pictures.push_back(
                digest_in_any_order(world.draw_list(camera, {.cull = false})));
        const Counts counts = world.counts();
        transcript.hashes.insert(transcript.hashes.end(),
                                 {counts.spawned, counts.died, counts.dropped, counts.non_finite});
    }
    return transcript;
}

void expect_same_in_a_batch(const Crowd& crowd, const std::function<CompiledEffect()>& compile) {
    const CompiledEffect shared = compile();
    expect_same(play_crowd(crowd, compile),
                play_crowd(crowd, [&] { return CompiledEffect(shared); }));
}

TEST(Batching, EachPresetMovesAndLooksAsItDoesAlone) {
    for (const Preset& preset : presets()) {
        SCOPED_TRACE(preset.name);
        expect_same_in_a_batch({.settings = {.step_rate = 20}},
                               [&] { return *load_preset(preset.name); });
    }
}

TEST(Batching, AnyEffectBehavesAsItDoesAlone) {
    for_each_seed(24, [](Dice& dice) {
        const std::string text = random_effect(dice).text;
        expect_same_in_a_batch(
            {.settings = {.step_rate = 20, .max_particles = 600}, .draws = false},
            [&] { return *read_random_effect(text); });
    });
}

TEST(Batching, MoreInstancesThanOneChunkHoldsBehaveAsAlone) {
    expect_same_in_a_batch({.instances = 140, .frames = 8}, [] { return hail_of(9); });
}

TEST(Batching, NewbornsMeetTheirInstancesColliderAsItMoves) {
    expect_same_in_a_batch({}, [] {
        return effect_of(R"("emit": {"rate": 200}, "update": ["collide"],
            "start": {"life": 0.2, "speed": 9, "spread": 180, "size": 0.01})",
                         R"("colliders": [{"type": "walls", "size": [0.4, 0.4, 0.4]}])");
    });
}

// A birth that waits may turn out to die at once, and then leaves room for a later instance's.
TEST(Batching, MeetTheWorldsLimitInTheSameOrder) {
    for (const std::uint32_t limit : {7U, 40U, 90U}) {
        SCOPED_TRACE(limit);
        const Crowd crowd{
            .instances = 9, .settings = {.step_rate = 20, .max_particles = limit}, .draws = false};
        expect_same_in_a_batch(crowd, [] { return hail_of(9); });
        expect_same_in_a_batch(crowd, [] {
            return effect_of(R"("emit": {"rate": 150}, "update": ["noise"],
                "start": {"life": {"choose": [0.001, 0.3]}, "speed": 2, "spread": 90})");
        });
    }
}

} // namespace
} // namespace motes::test
