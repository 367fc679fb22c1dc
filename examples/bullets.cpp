// Bullets that are particles, and the enemies that they damage. It needs no window.
#include <motes/motes.hpp>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <map>

namespace {

constexpr const char* gun_text = R"({
  "motes": 1,
  "emitters": [
    {
      "name": "bullets",
      "start": { "life": 2, "size": 0.1, "color": "#ff0" },
      "update": [
        { "type": "callback", "name": "keep_level" },
        { "type": "collide", "response": "kill", "radius": "size / 2", "report": true }
      ],
      "on": [{ "event": "hit", "spawn": "sparks", "count": 8, "along_normal": true }]
    },
    { "name": "sparks", "start": { "life": 0.3, "speed": 4, "spread": 60, "size": 0.05 } }
  ]
})";

struct Enemy {
    motes::Body body;
    motes::Vec3 home;
    std::uint64_t life = 100;
};

using Enemies = std::map<std::uint64_t, Enemy>;

int report(const motes::Error& error) {
    std::cerr << error.text() << '\n';
    return 1;
}

motes::Status add_enemy(motes::World& world, Enemies& enemies, std::uint64_t id, motes::Vec3 home) {
    const motes::geometry::Capsule figure{.from = {0, 0.5F, 0}, .to = {0, 1.5F, 0}, .radius = 0.5F};
    const auto body = world.bodies().add(figure, {.position = home, .id = id});
    if (!body) return body.error();
    enemies[id] = {*body, home};
    return {};
}

void fire(motes::World& world, motes::Instance gun, std::uint64_t damage) {
    const motes::NewParticle bullet{
        .position = motes::Vec3{0, 1, 0}, .velocity = motes::Vec3{0, 0, -200}, .user_data = damage};
    world.add_particles(gun, 0, {&bullet, 1});
}

motes::Status take_hits(motes::World& world, Enemies& enemies) {
    for (const motes::Hit& hit : world.hits()) {
        const auto enemy = enemies.find(hit.body_id);
        if (enemy == enemies.end()) continue; // It fell to an earlier hit of this frame.
        std::uint64_t& life = enemy->second.life;
        life -= std::min(life, hit.user_data);
        if (life > 0) continue;
        std::cout << "enemy " << hit.body_id << " falls to bullet " << hit.particle_id << '\n';
        if (motes::Status gone = world.bodies().remove(enemy->second.body); !gone) return gone;
        enemies.erase(enemy);
    }
    return {};
}

/// A shield ends the bullets that are near it.
std::size_t raise_shield(motes::World& world, motes::Instance gun, motes::Vec3 centre) {
    std::vector<motes::Particle> near;
    world.find_particles(gun, 0, motes::geometry::Sphere{centre, 50}, near);
    std::vector<std::uint64_t> ids;
    ids.reserve(near.size());
    for (const motes::Particle& bullet : near) ids.push_back(bullet.id);
    return world.remove_particles(gun, 0, ids);
}

} // namespace

int main() {
    const auto effect = motes::read_effect(gun_text);
    if (!effect) return report(effect.error());
    motes::World world;
    const motes::Instance gun = world.play(*effect);
    world.set_callback("keep_level", [](const motes::Chunk& chunk) {
        for (float& climb : chunk.velocity.y) climb *= 0.9F;
    });
    // The same, a particle at a time.
    const auto level = [](motes::ChunkParticle& bullet) { bullet.velocity.y *= 0.9F; };
    world.set_callback("keep_level", motes::for_each_particle(level));

    Enemies enemies;
    for (std::uint64_t id = 1; id <= 3; ++id) {
        const motes::Status added =
            add_enemy(world, enemies, id, {0, 0, -10 * static_cast<float>(id)});
        if (!added) return report(added.error());
    }
    for (int frame = 0; frame < 120; ++frame) {
        if (frame % 6 == 0) fire(world, gun, 25);
        for (const auto& [id, enemy] : enemies) {
            const float sway = 0.3F * std::sin(static_cast<float>(frame) / 10);
            const motes::Status moved = world.bodies().move_to(enemy.body, {sway, 0, enemy.home.z});
            if (!moved) return report(moved.error());
        }
        world.advance(1 / 60.0);
        if (const motes::Status taken = take_hits(world, enemies); !taken)
            return report(taken.error());
    }
    std::cout << "the shield stops " << raise_shield(world, gun, {}) << " bullets\n";
}
