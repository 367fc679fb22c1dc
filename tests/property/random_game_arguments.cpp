// The random arguments of a `RandomGame`'s calls.
#include "property/random_game.hpp"

namespace motes::test {

float RandomGame::number(float low, float high) {
    if (!dice_.chance(extreme_share_)) return dice_.between(low, high);
    return dice_.chance(0.8F) ? dice_.extreme() : dice_.one_of({not_a_number, infinity, -infinity});
}

Vec3 RandomGame::point(float reach) {
    return {number(-reach, reach), number(-reach, reach), number(-reach, reach)};
}

Transform RandomGame::pose() {
    Transform made{point(2)};
    if (dice_.chance(0.5F)) made.rotation = {number(-1, 1), number(-1, 1), number(-1, 1), 0.5F};
    if (dice_.chance(0.3F)) made.scale = number(0.3F, 3);
    return made;
}

Geometry RandomGame::geometry() {
    const Vec3 size{number(0, 4), number(0, 4), number(0, 4)};
    switch (dice_.below(std::variant_size_v<Geometry>)) {
    case 0: return geometry::Plane{point(2), point(1)};
    case 1: return geometry::Sphere{point(1), number(0, 2)};
    case 2: return geometry::Capsule{point(2), point(2), number(0, 1)};
    case 3: return geometry::Box{point(1), size, pose().rotation};
    case 4: return geometry::Walls{point(1), {size.x + 3, size.y + 3, size.z}, pose().rotation};
    case 5:
        return geometry::HeightField{
            3, 2, {number(-1, 1), number(-1, 1), 0, 0, number(-1, 1), 1}, size.x, size.z};
    default:
        return geometry::TriangleMesh{{point(4), point(4), point(4), point(4)},
                                      {0, 1, 2, 1, 2, 3, 0, 0, 3}};
    }
}

NewParticle RandomGame::particle() {
    NewParticle made;
    if (dice_.chance(0.5F)) made.position = point(2);
    if (dice_.chance(0.5F)) made.velocity = point(9);
    if (dice_.chance(0.2F)) made.size = number(0, 1);
    if (dice_.chance(0.2F)) made.color = Color{number(0, 2), 0.5F, 1, number(0, 1)};
    if (dice_.chance(0.2F)) made.life = number(0, 1);
    if (dice_.chance(0.2F)) made.user_data = dice_.bits();
    return made;
}

Camera RandomGame::camera() {
    const Viewport viewport{static_cast<int>(dice_.below(900)), 600};
    switch (dice_.below(4)) {
    case 0: return {};
    case 1: return orthographic_camera({point(2), number(1, 9), point(1)}, viewport);
    default: return perspective_camera({point(7), point(1), {0, 1, 0}, number(20, 90)}, viewport);
    }
}

/// Mostly one that is playing.
Instance RandomGame::instance() {
    Instance chosen = dice_.among(instances_);
    for (int tries = 0; tries < 2 && !world_->is_playing(chosen); ++tries) {
        chosen = dice_.among(instances_);
    }
    return chosen;
}

} // namespace motes::test
