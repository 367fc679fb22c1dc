// Uses what motes::bake 0.1 says of emitters that cannot run on the GPU, and covered afterimages.
#include "check.h"

#include <motes/bake.hpp>
#include <motes/gl_gpu.hpp>
#include <motes/gl_offscreen.hpp>

using namespace motes;
using namespace motes::bake;

int main() {
    const CompiledEffect crowd = *compile(
        {.dimensions = 2, .emitters = {{.emit = {.bursts = {{}}}, .update = {{"contacts"}}}}});
    const Take take{.effect = crowd, .options = {.seed = 1, .backend = Backend::gpu}};
    const Shot shot{.size = {8, 8}, .passes = {.afterimage_seconds = 1, .cover_afterimages = true}};
    const std::vector<Error> of_still = draw_still(take, shot, 0.5)->fallbacks;
    CHECK(of_still.size() == 1);
    const std::vector<Error> of_nothing = Baked{}.fallbacks;
    CHECK(of_nothing.empty());

    const Result<gl::Offscreen> screen = gl::Offscreen::create({.size = {4, 4}});
    World world = *World::create({.gpu = *gl::open_gpu()});
    CHECK(fallbacks_of(world, world.play(crowd, take.options), crowd).size() == 1);
}
