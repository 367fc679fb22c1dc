// Snow that surrounds a fast camera. Run it in this folder: example-weather [OUT.png]
#include "preview.hpp"

int main(int argc, char** argv) {
    motes::World world;
    const motes::Instance snow = world.play(preview::checked(motes::load_effect("weather.json")));

    // The camera flies along -z at 30 m/s, for 2 seconds.
    motes::Vec3 eye;
    for (int frame = 0; frame < 120; ++frame) {
        eye.z -= 0.5F;

        world.move_to(snow, eye);
        world.set_vector_parameter(snow, "camera", eye);
        world.advance(preview::dt);
    }
    for (const float z : {eye.z - 4, eye.z + 4}) {
        const motes::geometry::Sphere region{.center = {0, 0, z}, .radius = 3};
        std::cout << world.count_particles(snow, 0, region) << " flakes\n";
    }

    preview::add_prop(world, "builtin:cube", {60, 0.1F, 60}, {0, -1.7F, eye.z});
    for (const motes::Vec3 tree : {motes::Vec3{-4, 0.8F, -66}, {-2, 0.8F, -74}, {5, 0.8F, -69}})
        preview::add_prop(world, "builtin:cone", {2, 5, 2}, tree);
    const motes::PerspectiveView view{.eye = eye, .target = {0, 0, eye.z - 1}, .fov_degrees = 60};
    if (argc > 1) preview::save(world, motes::perspective_camera(view, preview::size), argv[1]);
}
