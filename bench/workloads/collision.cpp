#include "dice.hpp"
#include "effects.hpp"
#include "stopwatch.hpp"
#include "workloads/renderer_options.hpp"
#include "workloads/workloads.hpp"

#include <motes/world.hpp>

#include <cmath>
#include <memory>

namespace motes::bench {
namespace {

Span run_frames(World& world, const Camera& camera, std::size_t frames) {
    Span span{.frames = frames};
    const double start = processor_seconds();
    for (std::size_t frame = 0; frame < frames; ++frame) {
        world.advance(1.0 / host_frame_rate);
        (void)world.draw_list(camera, renderer_options());
        span.particles += world.counts().live;
    }
    span.seconds = processor_seconds() - start;
    return span;
}

float hill_height(float x, float z) {
    return 0.5F * std::sin(0.7F * x) * std::cos(0.5F * z);
}

/// 40 units square, in cells of 0.1.
geometry::HeightField fine_hills() {
    geometry::HeightField hills{.columns = 401, .rows = 401, .spacing_x = 0.1F, .spacing_z = 0.1F};
    for (std::uint32_t row = 0; row < hills.rows; ++row) {
        for (std::uint32_t column = 0; column < hills.columns; ++column) {
            hills.heights.push_back(hill_height(static_cast<float>(column) * hills.spacing_x,
                                                static_cast<float>(row) * hills.spacing_z));
        }
    }
    return hills;
}

Playback play_resting_balls(const std::string& simd) {
    const auto world = std::make_shared<World>(value_or_throw(World::create({.simd = simd})));
    value_or_throw(world->bodies().add(fine_hills()));
    Dice dice;
    std::vector<NewParticle> balls(1000);
    for (NewParticle& ball : balls) {
        const float x = dice.between(2, 38);
        const float z = dice.between(2, 38);
        ball.position = Vec3{x, hill_height(x, z) + 0.6F, z};
    }
    world->add_particles(world->play(load_scene("resting")), 0, balls);
    for (int step = 0; step < 45; ++step) world->step();
    const Camera camera = perspective_camera({.eye{20, 30, 70}, .target{20, 0, 20}}, {1920, 1080});
    return [world, camera] { return run_frames(*world, camera, 15); };
}

/// Each span is the first frames of a new pile.
Playback play_pile(const std::string& simd) {
    const auto world = std::make_shared<World>(value_or_throw(World::create({.simd = simd})));
    return [world, effect = load_scene("pile")] {
        const Instance pile = world->play(effect);
        world->step();
        const Span span = run_frames(*world, {}, 6);
        world->kill(pile);
        return span;
    };
}

} // namespace

std::vector<Workload> resting_balls() {
    return {{"resting", play_resting_balls}};
}

std::vector<Workload> released_pile() {
    return {{"pile", play_pile}};
}

} // namespace motes::bench
