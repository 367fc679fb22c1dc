#include "memory/memory.hpp"

#include "effects.hpp"
#include "fountain/fountain.hpp"

#include <motes/world.hpp>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>

namespace motes::bench {
namespace {

bool fills(std::size_t size, const std::string& simd) try {
    World world = value_or_throw(World::create({.simd = simd}));
    world.play(load_scene("fountain"), {.parameters = {{"rate", fountain::rate_for(size)}}});
    for (int step = 0; step < 150; ++step) world.step();
    const auto wanted = static_cast<double>(size);
    return std::abs(static_cast<double>(world.counts().live) - wanted) <= 0.05 * wanted;
} catch (const std::exception&) {
    return false;
}

double peak_bytes_of_child(std::size_t size, const std::string& simd) {
    const pid_t child = fork();
    if (child == 0) std::_Exit(fills(size, simd) ? 0 : 1);
    int status = 0;
    rusage usage{};
    if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0)
        throw std::runtime_error("the process that measures memory did not fill its fountain");
    return 1024 * static_cast<double>(usage.ru_maxrss);
}

Footprint footprint_of(const World& world, const Footprint& before = {}) {
    std::ifstream pages("/proc/self/statm");
    double mapped = 0;
    double resident = 0;
    if (!(pages >> mapped >> resident)) throw std::runtime_error("cannot read /proc/self/statm");
    return {resident * static_cast<double>(sysconf(_SC_PAGESIZE)) - before.resident_bytes,
            static_cast<double>(world.particle_bytes()) - before.particle_bytes};
}

void run_frames(World& world, int frames) {
    for (int frame = 0; frame < frames; ++frame) {
        world.advance(1 / 60.0);
        (void)world.draw_list({});
    }
}

} // namespace

Peak measure_peak(std::size_t size, const std::string& simd) {
    return {size, peak_bytes_of_child(size, simd) - peak_bytes_of_child(0, simd)};
}

Spike measure_spike(std::size_t size, const std::string& simd) {
    const CompiledEffect steady = load_scene("fountain");
    Effect burst = steady.source();
    burst.emitters[0].emit = {.bursts = {{.count = size}}};
    burst.emitters[0].start.life = 0.2;
    World world = value_or_throw(World::create({.simd = simd}));
    world.play(steady);
    run_frames(world, 130);
    const Footprint before = footprint_of(world);

    const Instance instance = world.play(value_or_throw(compile(std::move(burst))));
    run_frames(world, 6);
    const Footprint during = footprint_of(world, before);
    const std::uint64_t born = world.counts(instance).live;
    run_frames(world, 8);
    if (born != size || world.is_playing(instance))
        throw std::runtime_error("the burst that measures memory did not live and die whole");
    run_frames(world, 60 * seconds_after_spike);
    return {size, during, footprint_of(world, before)};
}

} // namespace motes::bench
