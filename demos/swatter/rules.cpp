#include "swatter/swatter.hpp"

#include <algorithm>

namespace demos::swatter {

Swatter::Swatter(const Setup& setup)
    : Game(setup), snow(world().play(setup.assets.effect("snow.json"))),
      trails(world().play(setup.assets.effect("trail.json"))),
      bursts(world().play(setup.assets.effect("burst.json"))) {
    view = flat_view(view.screen.x);
    while (flies_.size() < fly_count) {
        flies_.push_back(new_fly());
        flies_.back().position.x = dice_.within(flying_reach.x);
    }
}

std::string_view Swatter::state() const {
    if (!is_over()) return "playing";
    return score_ >= goal ? "won" : "lost";
}

void Swatter::input(const Input& input) {
    pointer_ = input.pointer();
    // A last, late swat must not start the next round.
    const bool tapped_again = steps() > round_steps + in_steps(1) && !input.taps().empty();
    if (input.pressed(Key::r) || (is_over() && (input.pressed(Key::enter) || tapped_again)))
        replace_with<Swatter>(setup().next_round());
    if (is_over()) return;
    for (const Vec2 tap : input.taps()) swat(view.to_world(tap));
}

void Swatter::update() {
    if (!is_over()) --steps_left_;
    std::vector<NewParticle> trail;
    trail.reserve(flies_.size());
    for (Fly& fly : flies_) {
        wander(fly);
        trail.push_back({.position = fly.position,
                         .velocity = Vec3{dice_.within(12), dice_.within(12)},
                         .size = dice_.between(10, 18)});
    }
    world().add_particles(trails, 0, trail);
}

/// It comes in from the left or the right.
Fly Swatter::new_fly() {
    const bool from_left = dice_.within(1) < 0;
    const float outside = view.screen.x / 2 + 30;
    return {.position = {from_left ? -outside : outside, dice_.within(flying_reach.y)},
            .heading = from_left ? 0.0F : 180.0F,
            .speed = dice_.between(2.2F, 4)};
}

void Swatter::wander(Fly& fly) {
    fly.turn = std::clamp(fly.turn * 0.97F + dice_.within(0.8F), -4.0F, 4.0F);
    if (std::abs(fly.position.x) > flying_reach.x || std::abs(fly.position.y) > flying_reach.y) {
        const float to_middle = degrees(std::atan2(-fly.position.y, -fly.position.x));
        fly.turn = std::clamp(turn_between(fly.heading, to_middle), -6.0F, 6.0F);
    }
    fly.heading = wrap_degrees(fly.heading + fly.turn);
    fly.position +=
        Vec3{std::cos(radians(fly.heading)), std::sin(radians(fly.heading))} * fly.speed;
}

void Swatter::swat(Vec3 at) {
    swatted_at_ = seconds();
    for (Fly& fly : flies_) {
        if (distance(fly.position, at) > swat_reach) continue;
        ++score_;
        // The effect file gives them all but their place.
        world().add_particles(bursts, 0, std::vector(burst_particles, NewParticle{fly.position}));
        fly = new_fly();
    }
}

} // namespace demos::swatter
