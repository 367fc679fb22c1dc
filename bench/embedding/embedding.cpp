#include "embedding/embedding.hpp"

#include "effects.hpp"
#include "embedding/in_turn.hpp"
#include "jobs.hpp"
#include "lineup.hpp"
#include "stopwatch.hpp"
#include "table.hpp"

#include <motes/world.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <functional>

namespace motes::bench {
namespace {

/// Fountains with noise, and `live` particles in each.
World fountains(int instances, float live, std::size_t threads, std::vector<Module> more = {}) {
    Effect effect = load_scene("fountain").source();
    more.insert(more.begin(), Module{"noise"});
    std::ranges::move(more, std::back_inserter(effect.emitters[0].update));
    const CompiledEffect compiled = value_or_throw(compile(std::move(effect)));
    World world = value_or_throw(World::create({.jobs = cli::make_jobs(threads)}));
    (void)world.bodies().add(geometry::Plane{{0, -1, 0}});
    for (int i = 0; i < instances; ++i)
        world.play(compiled, {.parameters = {{"rate", live / 1.5F}}});
    return world;
}

World crowd(std::size_t threads) {
    Emitter discs{.emit = {.bursts = {{.count = 100'000}}},
                  .shape = {"disc", {{"radius", 250}}},
                  .start = {.life = 1e6F, .size = 1},
                  .update = {{"contacts"}}};
    World world = value_or_throw(World::create({.jobs = cli::make_jobs(threads)}));
    world.play(value_or_throw(compile({.dimensions = 2, .emitters = {std::move(discs)}})));
    return world;
}

Work frame_of(World& world) {
    for (int i = 0; i < 130; ++i) world.step();
    return [&world] {
        world.step();
        (void)world.draw_list({});
    };
}

/// Touches no memory, and keeps a core's arithmetic units busy, as the engine's kernels do.
Work arithmetic_on(std::size_t threads) {
    return [jobs = cli::make_jobs(threads)] {
        jobs.run(jobs.threads, [&](std::size_t index) {
            std::array<float, 48> lanes{};
            lanes.fill(static_cast<float>(index));
            for (std::size_t i = 0; i < 2'000'000 / jobs.threads; ++i) {
                for (float& lane : lanes) lane = lane * 0.999F + 1;
            }
            if (std::ranges::min(lanes) < 900) throw std::runtime_error("the loop has not settled");
        });
    };
}

/// `frames` are those of one thread and of two.
Table::Row gain_row(const char* label, std::size_t rounds, const std::array<Work, 2>& frames) {
    const std::vector<double> times = compare_in_turn(
        rounds, wall_seconds, std::array{frames[0], frames[1], arithmetic_on(1), arithmetic_on(2)});
    const double gain = 1 / times[1];
    const double of_loop = times[2] / times[3];
    return {label, figure(times[0]), figure(gain), figure(of_loop), figure(100 * gain / of_loop)};
}

void require_same(std::uint64_t one_thread, std::uint64_t two_threads) {
    if (one_thread != two_threads) throw std::runtime_error("threads changed the result");
}

Table::Row world_row(const char* label, std::size_t rounds,
                     const std::function<World(std::size_t)>& make) {
    std::array worlds{make(1), make(2)};
    Table::Row row = gain_row(label, rounds, {frame_of(worlds[0]), frame_of(worlds[1])});
    require_same(worlds[0].hash(), worlds[1].hash());
    return row;
}

Table::Row battle_row(std::size_t rounds) {
    const std::array battles{battle::make_on(cli::make_jobs(1)),
                             battle::make_on(cli::make_jobs(2))};
    const std::array<Work, 2> frames{[&] { battles[0]->frame(true); },
                                     [&] { battles[1]->frame(true); }};
    for (const Work& frame : frames) {
        for (int i = 0; i < battle_scene.settling_frames; ++i) frame();
    }
    Table::Row row = gain_row("The battle", rounds, frames);
    require_same(battles[0]->census().hash, battles[1]->census().hash);
    return row;
}

Table::Row costs_row(const char* label, std::size_t rounds, World world) {
    frame_of(world);
    std::array<std::vector<std::byte>, 2> bytes;
    must(world.save(bytes[0]));
    std::vector<std::byte> copy(bytes[0].size());
    const std::uint64_t hash = world.hash();
    const std::vector<double> times = compare_in_turn(
        rounds, processor_seconds,
        std::array<Work, 5>{[&] { std::memcpy(copy.data(), bytes[0].data(), copy.size()); },
                            [&] { must(world.save(bytes[0], {.checksum = false})); },
                            [&] { must(world.restore(bytes[0])); },
                            [&] { must(world.save(bytes[1])); },
                            [&] { must(world.restore(bytes[1])); }});
    if (world.hash() != hash) throw std::runtime_error("restoring changed the world");
    Table::Row row{label, figure(static_cast<double>(copy.size()) / 1e6)};
    std::ranges::transform(times, std::back_inserter(row), figure);
    return row;
}

} // namespace

void print_threads_table(std::size_t rounds) {
    Table{"A step and its draw data, on oneTBB.",
          {"Scene", "ms on one thread", "Gain with two", "That of an arithmetic loop",
           "Gain, in % of the loop's"},
          {battle_row(rounds),
           world_row("1,000,000 with noise", rounds,
                     [](std::size_t n) { return fountains(1, 1e6F, n); }),
           world_row("200,000 that also collide", rounds,
                     [](std::size_t n) { return fountains(1, 2e5F, n, {{"collide"}}); }),
           world_row("2,000 instances of 50", rounds,
                     [](std::size_t n) { return fountains(2000, 50, n); }),
           world_row("100,000 discs", rounds, crowd)}}
        .print();
}

void print_snapshots_table(std::size_t rounds) {
    Table{"Snapshots, in times of a memcpy of as many bytes.",
          {"World", "MB", "memcpy, ms", "Save", "Restore", "Save with checksum",
           "Restore with checksum"},
          {costs_row("1,000,000 in one instance", rounds, fountains(1, 1e6F, 1)),
           costs_row("100 instances of 1,000", rounds, fountains(100, 1000, 1)),
           costs_row("2,000 instances of 50", rounds, fountains(2000, 50, 1))}}
        .print();
}

} // namespace motes::bench
