#include "racer/racer.hpp"

namespace demos::racer {

/// Steers for a point down the road, and lifts off when that lies far to one side.
void Racer::autoplay(Input& input) const {
    constexpr int look_ahead = 38;
    const Vec3 aim = track.point(car.progress() + look_ahead) - car.position;
    const float off = turn_between(car.angles().z, degrees_of(aim));
    input.set(Key::left, off > 3);
    input.set(Key::right, off < -3);
    input.set(Key::up, !is_over() && (std::abs(off) < 30 || length(car.velocity()) < 0.2F));
}

} // namespace demos::racer
