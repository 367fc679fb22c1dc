// Uses the GPU backend as the docs of 0.1 show.
#include "check.h"

#include <motes/gl_gpu.hpp>
#include <motes/gl_offscreen.hpp>
#include <motes/motes.hpp>

using namespace motes;

int main() {
    const Result<gl::Offscreen> context = gl::Offscreen::create({.api = gl::Api::opengl});
    World world = *World::create({.gpu = *gl::open_gpu({.most_bytes = 1 << 28})});
    const CompiledEffect effect = *compile({.emitters = {{.emit = {.bursts = {{.count = 100}}}}}});
    CHECK(world.prepare_for_gpu(effect).at(0));
    const Instance there = world.play(effect, {.backend = Backend::gpu});
    const Instance here = world.play(effect, {.backend = Backend::cpu});
    world.step();
    world.wait_for_gpu();
    CHECK(world.runs_on_gpu(there, 0) && !world.runs_on_gpu(here, 0));
    CHECK(world.counts(there).live == 100);
}
