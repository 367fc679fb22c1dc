#include "memory/memory.hpp"

#include "effects.hpp"
#include "fountain/fountain.hpp"

#include <motes/world.hpp>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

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

} // namespace

Peak measure_peak(std::size_t size, const std::string& simd) {
    return {size, peak_bytes_of_child(size, simd) - peak_bytes_of_child(0, simd)};
}

} // namespace motes::bench
