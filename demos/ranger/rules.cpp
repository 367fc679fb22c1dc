#include "ranger/ranger.hpp"

#include <algorithm>

namespace demos::ranger {

Ranger::Ranger(const Setup& setup, const Spray& spray)
    : Game(setup), hero(spawn<Hero>(setup.assets, terrain, spray)),
      sparks(world().play(setup.assets.effect("sparks.json"))),
      dust(world().play(setup.assets.effect("dust.json"))) {
    passes.smooth_edges = true;
    spawn<Scenery>(setup.assets, terrain);
    check(terrain.add_to(world().bodies(), land_id));

    // The first is straight ahead. The rest get more room as they grow in number.
    const std::size_t count = setup.count.value_or(default_monsters);
    const float reach = std::min(70 + 28 * std::sqrt(static_cast<float>(count)), 600.0F);
    add_monster({0, 0, -56});
    while (monsters.size() < count) {
        const Vec3 at{dice_.within(reach), 0, dice_.within(reach)};
        if (length(at) > 70) add_monster(at);
    }
}

void Ranger::add_monster(Vec3 near) {
    Monster monster{.id = monsters.size() + 1, .position = on_ground(terrain, near)};
    monster.body = check(
        world().bodies().add(Monster::shape, {.position = monster.position, .id = monster.id}));
    if (monsters.empty()) {
        monster.waiting = in_steps(4);
    } else {
        monster.heading = along_bearing(dice_.within(180));
    }
    monsters.push_back(monster);
}

std::string_view Ranger::state() const {
    if (!is_over()) return "playing";
    return hero.life > 0 ? "won" : "lost";
}

void Ranger::input(const Input& input) {
    hero.obeys_keys = !is_over();
    if (input.pressed(Key::r) || (is_over() && input.pressed(Key::enter)))
        replace_with<Ranger>(setup().next_round());
}

void Ranger::update() {
    if (is_over()) return;
    Bodies& bodies = world().bodies();
    int damage = 0;
    for (Monster& monster : monsters) {
        damage += monster.take_step(terrain, hero.position, dice_);
        check(bodies.move_to(monster.body, monster.position));
    }
    hero.life = std::max(hero.life - damage, 0);
    if (damage > 0) bitten_at_ = seconds();
}

void Ranger::late_update() {
    new_sparks_.clear();
    new_flashes_.clear();
    new_dust_.clear();
    for (const Hit& hit : world().hits()) {
        if (hit.body_id == land_id) {
            new_dust_.push_back({hit.point});
        } else {
            new_sparks_.insert(new_sparks_.end(), sparks_a_hit, {hit.point});
            // A little toward the camera, so that the monster's model does not cut it.
            new_flashes_.push_back({hit.point + normalize(view.eye - hit.point) * 3});
            wound(hit.body_id);
        }
    }
    world().add_particles(sparks, 0, new_sparks_);
    world().add_particles(sparks, 1, new_flashes_);
    world().add_particles(dust, 0, new_dust_);
}

void Ranger::wound(std::uint64_t monster_id) {
    const auto monster = std::ranges::lower_bound(monsters, monster_id, {}, &Monster::id);
    // It may have fallen to an earlier hit of this step.
    if (monster == monsters.end() || monster->id != monster_id) return;
    monster->life -= bullet_damage;
    monster->attacking = true;
    monster->last_hit_step = steps();
    if (monster->life > 0) return;

    ++score_;
    world().play(defeat_, {.position = monster->position});
    check(world().bodies().remove(monster->body));
    monsters.erase(monster);
}

} // namespace demos::ranger
