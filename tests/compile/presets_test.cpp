#include "support/effects.hpp"

#include <motes/presets.hpp>

namespace motes::test {
namespace {

/// Of the live particles after 10 seconds, if each colour parameter changes at that step.
std::vector<Color> colors_if_changed_at(const CompiledEffect& effect, int step) {
    World world;
    const Instance instance = world.play(effect, {.seed = 1, .keep_alive = true});
    take_steps(world, step);
    for (const NamedValue& parameter : effect.source().parameters)
        world.set_color_parameter(instance, parameter.name, {0.1F, 0.9F, 0.4F, 1});
    take_steps(world, 600 - step);
    std::vector<Color> colors;
    for (std::size_t i = 0; i < world.emitter_count(instance); ++i) {
        for (const Particle& particle : by_id(world, instance, i)) colors.push_back(particle.color);
    }
    return colors;
}

TEST(Presets, PartsThatLastFollowANewColor) {
    for (const Preset& preset : presets()) {
        const CompiledEffect effect = *load_preset(preset.name);
        EXPECT_TRUE(colors_if_changed_at(effect, 0) == colors_if_changed_at(effect, 45))
            << preset.name;
    }
}

} // namespace
} // namespace motes::test
