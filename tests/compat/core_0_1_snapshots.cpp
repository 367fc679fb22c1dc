// Opens snapshots that 0.1 saved. Its argument is the folder of samples.
#include "check.h"

#include <motes/motes.hpp>

using namespace motes;

namespace {

// Eight stones were dropped from a height of 5 with a pull of 10, and saved after half a second.
void check_landing(World& world, std::uint64_t floor) {
    CHECK(world.counts().live == 8);
    world.advance(0.25);
    world.advance(0.2);
    CHECK(world.hits().empty());
    world.advance(0.1);
    CHECK(world.hits().size() == 8 && world.hits()[0].body_id == floor);
    CHECK_NEAR(world.hits()[0].point.y, 0);
}

} // namespace

int main(int, char** argv) {
    const auto folder = std::filesystem::path(argv[1]) / "snapshots";
    const CompiledEffect effects[] = {*load_effect(folder / "hail.json")};

    const std::string whole = *read_file(folder / "world_1.bin");
    World world;
    CHECK(world.restore(std::as_bytes(std::span(whole)), effects) && world.step_count() == 30);
    check_landing(world, 7);

    const std::string one = *read_file(folder / "instance_1.bin");
    World other;
    CHECK(other.bodies().add(geometry::Plane{}, {.id = 9}));
    CHECK(other.restore(other.play(effects[0]), std::as_bytes(std::span(one))));
    check_landing(other, 9);
}
