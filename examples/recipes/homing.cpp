// Missiles that chase a moving enemy. Run it in this folder: example-homing [OUT.png]
#include "preview.hpp"

#include <cmath>

int main(int argc, char** argv) {
    constexpr std::uint64_t enemy_id = 7;
    constexpr motes::Vec3 home{8, 1, 0};
    motes::World world;
    const motes::Body enemy = preview::checked(world.bodies().add(
        motes::geometry::Sphere{.radius = 0.5F}, {.position = home, .id = enemy_id}));
    const motes::Instance prop = preview::add_prop(world, "builtin:sphere", {1, 1, 1}, home);
    const motes::Instance volley = world.play(preview::checked(motes::load_effect("homing.json")));
    const motes::PerspectiveView view{.eye = {4, 2, 7.5F}, .target = {4, 1.6F, 0}};

    int hits = 0;
    for (int frame = 0; frame < 300; ++frame) {
        const float sway = std::sin(static_cast<float>(frame) / 30);
        const motes::Vec3 enemy_position{home.x, home.y + 1.5F * sway, home.z};
        world.move_to(prop, enemy_position);
        preview::check(world.bodies().move_to(enemy, enemy_position));

        world.set_vector_parameter(volley, "target", enemy_position);
        world.advance(preview::dt);
        for (const motes::Hit& hit : world.hits()) {
            if (hit.body_id == enemy_id) ++hits;
        }

        if (frame == 85 && argc > 1)
            preview::save(world, motes::perspective_camera(view, preview::size), argv[1]);
    }
    std::cout << hits << " missiles hit\n";
}
