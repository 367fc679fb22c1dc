#include "starfighter/scenes.hpp"

namespace demos::starfighter {
namespace {

constexpr Follow chase_camera{.behind = 12, .above = 4, .ahead = 22};

bool asks_to_go_on(const Input& input) {
    return input.pressed(Key::enter) || input.pressed(Key::space) || !input.taps().empty();
}

std::string_view outcome_for(int destroyed) {
    return destroyed == enemy_count ? "cleared" : "game_over";
}

} // namespace

Space::Space(const Setup& setup) : Game(setup), art(setup.assets) {
    light = {.direction = {0.55F, -0.7F, -0.45F}, .color = rgb(0xf0e4d0), .ambient = rgb(0x5c6088)};
    passes = {.bloom = 0.6F, .bloom_threshold = 0.95F, .tone_map = true, .smooth_edges = true};
    spawn<Sky>(art.stars, 1.2F, 5.0F);
    spawn<Sky>(art.nebula, 0.65F, 7.0F);
    spawn().add<EffectComponent>(art.dust);

    Actor& planet = spawn();
    planet.position = {540, -130, -760};
    planet.scale = 130;
    planet.set_angles({16, 0, 20});
    planet.add<MeshComponent>(art.planet);
    planet.add<MeshComponent>(art.planet_rings, Surface{.shading = Shading::sprite});
}

Ready::Ready(const Setup& setup) : Space(setup) {
    light = {.direction = {0.55F, -0.75F, -0.1F}, .color = rgb(0xffd8b0), .ambient = rgb(0x485890)};
    spawn<Ship>(art).set_angles({0, 144, 0});
    aim_camera();
}

void Ready::input(const Input& input) {
    if (asks_to_go_on(input)) replace_with<Battle>(setup());
}

void Ready::aim_camera() {
    const View far_off{.eye = {-90, 34, 60}};
    const View close_up{.eye = {-0.6F, 2.4F, 7.6F}, .target = {0, 0.5F, 0}};
    view = fly_in_view(far_off, close_up, seconds() / fly_in_seconds);
}

Battle::Battle(const Setup& setup) : Space(setup), ship_id_(spawn<Ship>(art).id()) {
    ship()->obeys_keys = true;
    for (const Raid& raid : plan_raids(enemy_count, Dice(setup.seed))) spawn<Enemy>(art, raid);
    aim_camera();
}

std::string_view Battle::state() const {
    return steps_since_outcome_ == 0 ? "playing" : outcome_for(score_);
}

void Battle::update() {
    if (ship() != nullptr) score_ = enemy_count - static_cast<int>(all<Enemy>().size());
    if (ship() == nullptr || score_ == enemy_count) ++steps_since_outcome_;
    if (steps_since_outcome_ == aftermath_steps) replace_with<End>(setup(), score_);
}

void Battle::aim_camera() {
    if (const Ship* flying = ship())
        view = follow_view(flying->position, flying->angles().y, chase_camera);
}

End::End(const Setup& setup, int destroyed) : Space(setup), destroyed_(destroyed) {
    view = follow_view({}, 0, chase_camera);
    if (destroyed == enemy_count) spawn<Ship>(art);
}

std::string_view End::state() const {
    return outcome_for(destroyed_);
}

void End::input(const Input& input) {
    if (asks_to_go_on(input)) replace_with<Ready>(setup().next_round());
}

} // namespace demos::starfighter
