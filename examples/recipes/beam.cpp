// A laser that stops at what it hits. Run it in this folder: example-beam [OUT.png]
#include "preview.hpp"

namespace {

void aim(motes::World& world, motes::Instance laser, motes::Vec3 muzzle) {
    constexpr float range = 20;
    const motes::Vec3 end{muzzle.x + range, muzzle.y, muzzle.z};
    const std::optional<motes::RayHit> hit = world.bodies().cast({.from = muzzle, .to = end});
    world.move_to(laser, muzzle);
    world.set_parameter(laser, "reach", hit ? hit->fraction * range : range);
    world.set_parameter(laser, "hit", hit ? 1 : 0);
}

} // namespace

int main(int argc, char** argv) {
    motes::World world;
    preview::checked(world.bodies().add(motes::geometry::Sphere{.center = {6, 0, 0}, .radius = 1}));
    preview::add_prop(world, "builtin:sphere", {2, 2, 2}, {6, 0, 0});
    const motes::Instance laser = world.play(preview::checked(motes::load_effect("beam.json")));

    // The first shot passes over the ball.
    for (const float height : {2.0F, 0.0F}) {
        for (int frame = 0; frame < 40; ++frame) {
            aim(world, laser, {0, height, 0});
            world.advance(preview::dt);
        }
        std::cout << world.parameter(laser, "reach").value_or(0) << " m, "
                  << (world.counts(laser, 1).live > 0 ? "sparks" : "no sparks") << '\n';
    }

    const motes::PerspectiveView view{.eye = {2, 1, 5.5F}, .target = {3.1F, 0, 0}};
    if (argc > 1) preview::save(world, motes::perspective_camera(view, preview::size), argv[1]);
}
