// Counts particles in a region, and draws with random_at, as motes::core 0.1 does.
#include "check.h"

#include <motes/motes.hpp>

using namespace motes;

int main() {
    const Emitter row{.emit = {.bursts = {{.count = 10}}},
                      .start = {.position = "vec3(id, random_at(time) / 10, 0)"}};
    World world;
    const Instance instance = world.play(*compile({.emitters = {row}}));
    world.step();
    const World& seen = world;
    CHECK(seen.count_particles(instance, 0, geometry::Sphere{{}, 2.5F}) == 3);
    CHECK(seen.count_particles(instance, 0, Bounds{{4.5F, -1, -1}, {20, 1, 1}}) == 5);
}
