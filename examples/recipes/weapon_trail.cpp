// The trail of a sword's swing. Run it in this folder: example-weapon_trail [OUT.png]
#include "preview.hpp"

#include <cmath>
#include <numbers>

namespace {

/// The point that is this far from the grip, along a blade that is turned from +y about +z.
motes::Vec3 along_blade(float degrees, float distance) {
    const float radians = degrees * std::numbers::pi_v<float> / 180;
    return {-distance * std::sin(radians), distance * std::cos(radians), 0};
}

} // namespace

int main(int argc, char** argv) {
    const motes::CompiledEffect effect = preview::checked(motes::load_effect("weapon_trail.json"));
    motes::World world;
    const motes::Instance prop =
        preview::add_prop(world, "builtin:cube", {0.04F, 1.15F, 0.02F}, {});
    const motes::Instance trail = world.play(effect, {.emitting = false});

    // The sword is drawn back for 20 frames, and then swings through half a turn in 15.
    for (int frame = 1; frame <= 35; ++frame) {
        const bool swinging = frame > 20;
        const auto degrees = static_cast<float>(swinging ? 100 - 12 * (frame - 20) : 5 * frame);
        const motes::Transform grip{.rotation = motes::rotation_about({0, 0, 1}, degrees)};
        world.move(prop, {.position = along_blade(degrees, 0.575F), .rotation = grip.rotation});

        world.move(trail, grip);
        world.set_emitting(trail, swinging);
        world.advance(preview::dt);

        if (frame == 20 || frame == 35) std::cout << world.counts(trail).spawned << " points\n";
    }

    const motes::PerspectiveView view{.eye = {0, 0.6F, 2}, .target = {0, 0.55F, 0}};
    if (argc > 1) preview::save(world, motes::perspective_camera(view, preview::size), argv[1]);
}
