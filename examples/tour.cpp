// The calls that a game makes on a world: the code of docs/learn/embedding.md, conventions.md and
// budgets.md. It links motes::core alone.
#include <motes/motes.hpp>

#include <array>
#include <iostream>
#include <new>
#include <vector>

namespace {

int report(const motes::Error& error) {
    std::cerr << error.text() << '\n';
    return 1;
}

motes::Result<motes::CompiledEffect> build_embers() {
    using motes::Value;
    motes::Emitter embers{.name = "embers"};
    embers.emit.rate = "100 * heat";
    embers.shape = {"disc", {{"radius", 0.3}}};
    embers.start.speed = Value::range(2, 4);
    embers.start.size = 0.05;
    embers.update = {{"drag", {{"rate", 0.5}}}};
    embers.over_life.color = Value::curve({{0, "#ffe9a0"}, {1, "#ff300000"}});
    embers.draw.blend = motes::blend::add;
    return motes::compile({.parameters = {{"heat", 1}}, .emitters = {embers}});
}

void carry_a_torch(motes::World& world, const motes::CompiledEffect& effect) {
    constexpr double dt = 1 / 60.0;
    const motes::Instance torch = world.play(effect, {.position = {0, 1, 0}, .user_data = 42});
    world.set_parameter(torch, "heat", 2);

    for (int frame = 0; world.is_playing(torch); ++frame) {
        const motes::Vec3 hand{static_cast<float>(frame) * 0.01F, 1, 0};
        if (frame == 60) {
            std::cout << world.counts(torch).spawned << " embers in a second\n";
            world.stop(torch);
        }

        world.move_to(torch, hand); // where it is at the end of this frame
        world.advance(dt);
        for (const motes::Ended& ended : world.ended())
            std::cout << "effect " << ended.user_data << " has ended\n";
    }
}

int place_particles(motes::World& world) {
    auto dust = motes::read_effect(R"({"motes": 1, "emitters": [{"start": {"size": 0.1}}]})");
    if (!dust) return report(dust.error());
    const motes::Instance cloud = world.play(*dust);

    const std::vector<motes::NewParticle> grains{
        {.position = motes::Vec3{1, 0, 0}, .velocity = motes::Vec3{0, 2, 0}},
        {.position = motes::Vec3{2, 0, 0}, .color = motes::Color{1, 0, 0, 1}, .life = 5},
    };
    const std::size_t born = world.add_particles(cloud, 0, grains);

    std::cout << born << " grains placed\n";
    return 0;
}

int play_in_centimeters(const motes::CompiledEffect& effect) {
    auto world = motes::World::create({.units_per_meter = 100,
                                       .axes = motes::Axes::z_up,
                                       .color_space = motes::ColorSpace::linear});
    if (!world) return report(world.error());
    const motes::Instance torch = world->play(effect, {.position = {0, 0, 180}}); // head high

    world->advance(0.25);
    if (const auto bounds = world->bounds(torch))
        std::cout << "embers have risen to " << bounds->max.z << " cm\n";
    return 0;
}

int keep_to_a_budget(motes::World& world, const motes::CompiledEffect& embers) {
    world.set_budget(embers, {.max_instances = 200,
                              .full_detail_distance = 15,
                              .sleep_distance = 120,
                              .sleep_unseen = true});

    const auto blast = world.try_play(embers, {.position = {0, 0, -300}, .priority = 10});
    if (!blast) return report(blast.error());

    constexpr double dt = 1 / 60.0;
    const motes::Camera camera = motes::perspective_camera({}, {1280, 720});
    world.set_viewers(std::array{camera});
    world.advance(dt);

    std::vector<motes::EffectCost> costs;
    world.set_measuring(true);
    world.advance(dt);
    world.take_costs(costs);
    for (const motes::EffectCost& cost : costs)
        std::cout << cost.asleep << " of " << cost.instances << " asleep\n";
    return 0;
}

int use_hooks() {
    const motes::Allocator allocator{
        .allocate =
            [](void* /*user*/, std::size_t bytes, std::size_t alignment) {
                return operator new(bytes, std::align_val_t{alignment}, std::nothrow);
            },
        .free = [](void* /*user*/, void* block, std::size_t /*bytes*/,
                   std::size_t alignment) { operator delete(block, std::align_val_t{alignment}); }};
    auto world = motes::World::create({.allocator = allocator});

    if (!world) return report(world.error());
    std::cout << "an empty world takes " << world->memory().bytes << " bytes\n";
    return 0;
}

} // namespace

int main() {
    auto world = motes::World::create({.step_rate = 120, .max_particles = 500'000});
    if (!world) return report(world.error());

    const auto embers = build_embers();
    if (!embers) return report(embers.error());
    carry_a_torch(*world, *embers);
    return place_particles(*world) + play_in_centimeters(*embers) +
           keep_to_a_budget(*world, *embers) + use_hooks();
}
