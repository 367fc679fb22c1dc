// Opens snapshots that 0.1 saved. Its argument is the folder of samples.
#include "hail.hpp"

#include <motes/presets.hpp>

using namespace motes;

namespace {

struct SavedPreset {
    const char* name;
    std::uint64_t particles;
    double sum_of_heights;
};

// What 0.1 gave for each instance, in the order in which they were played.
constexpr SavedPreset saved_presets[] = {
    {"blast", 100, 63.0714},      {"bouncing_sparks", 50, -32.4077},
    {"bubbles", 20, 30.4847},     {"campfire", 59, 24.2949},
    {"comet", 21, 0.0048},        {"confetti", 38, 23.6164},
    {"explosion", 74, 2.9524},    {"falling_leaves", 24, 46.4571},
    {"fire", 84, 43.1823},        {"fireflies", 42, 46.5621},
    {"fireworks", 75, 659.4710},  {"fountain", 96, 2.0710},
    {"galaxy", 49, 1.9452},       {"healing_aura", 27, 16.7265},
    {"ice_burst", 30, 4.2125},    {"lightning", 36, 25.0621},
    {"muzzle_flash", 14, 0.1225}, {"pickup", 28, 0.4690},
    {"portal", 23, -1.2548},      {"rain", 96, 75.2647},
    {"shock_wave", 29, 2.4274},   {"smoke", 24, 9.0215},
    {"snow", 48, 131.4269},       {"sparks", 30, 1.2690},
    {"stardust", 24, 0.2129},     {"sword_slash", 36, 18.0926},
    {"torch", 28, 5.6016},        {"tornado", 42, 26.4204},
    {"trail", 53, 0.2777},        {"waterfall", 75, 72.1725},
};

// Most presets have changed since. Each keeps its particles only while it keeps its emitters' names
// and spaces.
void check_presets(const std::string& bytes, const std::vector<CompiledEffect>& effects) {
    World world;
    CHECK(world.restore(std::as_bytes(std::span(bytes)), effects));
    Instance instance{std::uint64_t{1} << 32U};
    for (const SavedPreset& preset : saved_presets) {
        double sum = 0;
        for (std::size_t i = 0; i < world.emitter_count(instance); ++i) {
            for (const Particle& particle : world.particles(instance, i))
                sum += particle.position.y;
        }
        CHECK(world.counts(instance).live == preset.particles);
        CHECK_NEAR(sum, preset.sum_of_heights);
        ++instance.id;
    }
    const Counts before = world.counts();
    for (int i = 0; i < 60; ++i) world.step();
    CHECK(world.counts().spawned > before.spawned && world.counts().died > before.died);
    CHECK(world.counts().non_finite == 0 && !world.draw_list({}).batches.empty());
}

void check_presets(const std::string& bytes) {
    std::vector<CompiledEffect> named;
    std::vector<CompiledEffect> nameless;
    for (const Preset& preset : presets()) {
        named.push_back(*load_preset(preset.name));
        nameless.push_back(*read_effect(preset.text));
    }
    check_presets(bytes, named);
    check_presets(bytes, nameless);

    // The game's own copy of a preset, edited, stands in for it. Another effect does not.
    Effect own = named[0].source();
    own.emitters[0].start.size = 0.123;
    named[0] = *compile(own);
    check_presets(bytes, named);
    named.erase(named.begin());
    const Status refusal = World().restore(std::as_bytes(std::span(bytes)), named);
    CHECK(!refusal && refusal.error().message.find("'blast'") != std::string::npos);
}

} // namespace

int main(int, char** argv) {
    const auto folder = std::filesystem::path(argv[1]) / "snapshots";
    check_hail(*load_effect(folder / "hail.json"), *read_file(folder / "world_1.bin"),
               *read_file(folder / "instance_1.bin"));
    check_presets(*read_file(folder / "presets_1.bin"));
}
