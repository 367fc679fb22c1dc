// Changes presets without editing them: tint, mirror, wind, a force field and the game's own mesh.
#include <motes/motes.hpp>

#include <array>
#include <cmath>
#include <cstdio>

int main() {
    const auto torch = motes::load_preset("torch");
    const auto fire = motes::load_preset("fire");
    if (!torch || !fire) return 1;
    motes::World world;

    const motes::Instance flame = world.play(*torch, {.modifiers = {.scale_forces = true}});
    world.set_tint(flame, {0.3F, 0.6F, 2, 1}); // the blue team's
    world.set_opacity(flame, 0.5F);
    world.set_mirror(flame, true); // its bearer faces left

    world.set_wind({3, 0, 0});
    const motes::ForceField blast{.position = {0, 1, 0}, .radius = 4, .attraction = -30};
    world.set_force_fields({&blast, 1});

    const motes::Instance burning = world.play(*fire, {.position = {9, 0, 0}});
    constexpr std::array<std::uint32_t, 6> triangles{0, 1, 2, 2, 1, 3};
    for (int frame = 0; frame < 60; ++frame) {
        const float wave = std::sin(static_cast<float>(frame) / 10);
        const std::array<motes::Vec3, 4> skinned{
            {{0, 0, 0}, {2, 0, wave}, {0, 1, 0}, {2, 1, wave}}};
        world.set_emission_mesh(burning, {.positions = skinned, .indices = triangles});
        world.advance(1.0 / 60);
    }
    std::puts(world.counts(burning).live > 0 ? "the flag burns" : "nothing burns");
}
