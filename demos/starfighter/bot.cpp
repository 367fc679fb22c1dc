#include "starfighter/scenes.hpp"

#include <algorithm>

namespace demos::starfighter {
namespace {

/// Where the enemy will be when a missile that is fired now has come as far.
Vec3 meeting_point(const Enemy& enemy) {
    Vec3 point = enemy.position;
    for (int round = 0; round < 3; ++round) {
        const float flight = (length(point) - Ship::muzzle_distance) / Missile::usual_speed;
        point = enemy.raid.position_at(enemy.age() + flight);
    }
    return point;
}

bool would_hit(const Enemy& enemy, Vec3 aim) {
    const Vec3 point = meeting_point(enemy);
    const Vec3 miss = point - rotate(rotation_of(aim), {0, 0, -length(point)});
    const Vec3 size = enemy.bounds().max - enemy.bounds().min;
    return length(point) < Missile::range && std::abs(miss.y) < size.y / 2 + Missile::radius / 2 &&
           std::hypot(miss.x, miss.z) < std::min(size.x, size.z) / 2 + Missile::radius / 2;
}

} // namespace

void Ready::autoplay(Input& input) const {
    input.set(Key::enter, seconds() > fly_in_seconds + 0.5F);
}

/// Turns to the enemy that is due first, and fires at any that is in line.
void Battle::autoplay(Input& input) const {
    for (const Key key : {Key::enter, Key::a, Key::d, Key::w, Key::s, Key::k})
        input.set(key, false);
    const std::vector<Enemy*> enemies = all<Enemy>();
    if (ship() == nullptr || enemies.empty()) return;

    const float bearing = ship()->angles().y;
    const Enemy& first = **std::ranges::min_element(
        enemies, {}, [](const Enemy* enemy) { return enemy->raid.arrival(); });
    const float off = turn_between(bearing, bearing_of(meeting_point(first)));
    if (std::abs(off) > 1.2F) input.set(off > 0 ? Key::a : Key::d, true);

    for (const float tilt : {0.0F, Ship::aim_tilt, -Ship::aim_tilt}) {
        const auto is_in_line = [&](const Enemy* enemy) {
            return would_hit(*enemy, {tilt, bearing, 0});
        };
        if (std::ranges::none_of(enemies, is_in_line)) continue;
        if (tilt != 0) input.set(tilt > 0 ? Key::w : Key::s, true);
        input.set(Key::k, true);
        return;
    }
}

} // namespace demos::starfighter
