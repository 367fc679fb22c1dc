#include "exercise.hpp"
#include "targets.hpp"

#include <motes/effect_file.hpp>

#include <cstring>

namespace motes::fuzz {
namespace {

// An input is a snapshot without its mark, version, size and checksum, which would stop nearly
// every mutation at the door.
constexpr std::size_t size_offset = 12;
constexpr std::size_t header_bytes = 28;

/// A small world in mid-play, with each kind of body.
struct Stage {
    Stage() {
        Bodies& bodies = world.bodies();
        (void)*bodies.add(geometry::Plane{{0, -1, 0}});
        const Body gone = *bodies.add(geometry::Sphere{});
        const Body paddle = *bodies.add(geometry::Box{{}, {3, 0.3F, 3}}, {.position = {0, 1, 0}});
        (void)*bodies.add(geometry::HeightField{2, 2, {0, 1, 0.3F, 0}}, {.position = {0, -1, 0}});
        (void)*bodies.add(geometry::TriangleMesh{{{-1, 0, 0}, {0, 0, -1}, {-1, 1, 1}}, {0, 1, 2}});
        (void)bodies.remove(gone);
        for (const char* file : {"fuzz/seeds/stage_clock.json", "fuzz/seeds/stage_crowd.json"}) {
            effects.push_back(*read_effect(source_file(file)));
            const Instance ended = world.play(effects.back());
            instances.push_back(world.play(effects.back()));
            world.kill(ended);
        }
        world.move_to(instances[0], {1, 0, 0});
        world.advance(0.6);
        (void)bodies.move_to(paddle, {0, 0.5F, 0});
        world.add_particles(instances[1], 0, std::vector<NewParticle>(1, {.user_data = 7}));
        (void)world.save(start, {.checksum = false});
    }

    [[nodiscard]] std::vector<std::byte> with_header(std::string_view input) const {
        std::vector<std::byte> bytes(header_bytes + input.size());
        const std::uint64_t size = bytes.size();
        std::memcpy(bytes.data(), start.data(), header_bytes);
        std::memcpy(&bytes[size_offset], &size, sizeof(size));
        input.copy(reinterpret_cast<char*>(bytes.data() + header_bytes), input.size());
        return bytes;
    }

    World world = small_world(4);
    std::vector<CompiledEffect> effects;
    std::vector<Instance> instances;
    std::vector<std::byte> start;
};

std::string without_header(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(&bytes[header_bytes]), bytes.size() - header_bytes};
}

} // namespace

std::vector<std::string> snapshot_seeds() {
    Stage stage;
    std::vector<std::string> seeds;
    std::vector<std::byte> bytes;
    for (const Instance stopped : stage.instances) {
        for (const Instance instance : stage.instances) {
            if (stage.world.save(instance, bytes)) seeds.push_back(without_header(bytes));
        }
        if (stage.world.save(bytes)) seeds.push_back(without_header(bytes));
        stage.world.stop(stopped);
        stage.world.step();
    }
    return seeds;
}

bool run_snapshot(std::string_view input) {
    static Stage stage;
    World& world = stage.world;
    require(static_cast<bool>(world.restore(stage.start, stage.effects)), "a snapshot restores");
    const std::uint64_t hash = world.hash();

    const std::vector<std::byte> bytes = stage.with_header(input);
    Status restored = world.restore(bytes, stage.effects);
    for (const Instance instance : stage.instances) {
        if (restored) break;
        check_message(restored.error());
        restored = world.restore(instance, bytes);
    }
    if (!restored) {
        require(world.hash() == hash, "a restore that fails changes nothing");
        return false;
    }
    check_frame(world, 0, stage.instances);
    check_frame(world, 1.5, stage.instances);
    world.play(stage.effects[0]);
    (void)world.bodies().add(geometry::Sphere{});
    check_snapshot(world);
    check_frame(world, 1, stage.instances);
    return true;
}

} // namespace motes::fuzz
