#include <motes/take.hpp>

#include <fmt/format.h>

namespace motes::bake {

std::vector<Error> fallbacks_of(const World& world, Instance instance,
                                const CompiledEffect& effect) {
    std::vector<Error> fallbacks;
    if (!world.settings().gpu || !world.is_playing(instance)) return fallbacks;
    for (std::size_t i = 0; i < effect.expanded().emitters.size(); ++i) {
        if (const Status there = world.runs_on_gpu(instance, i); !there) {
            fallbacks.push_back({fmt::format("the emitter '{}' runs on the CPU: {}",
                                             effect.emitter_name(i), there.error().message)});
        }
    }
    return fallbacks;
}

} // namespace motes::bake
