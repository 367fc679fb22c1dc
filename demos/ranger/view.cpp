#include "common/hud.hpp"
#include "ranger/ranger.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace demos::ranger {
namespace {

constexpr Color gold = rgb(0xffd24a);
constexpr Color violet = rgb(0xc890ff);

/// Lies on the slope, just clear of it.
Transform shadow_under(const Terrain& terrain, Vec3 at, float width) {
    const Vec3 up = terrain.normal_at(at);
    return {at + up * 0.35F, rotation_of({degrees(std::asin(up.z)), 0, -degrees(std::asin(up.x))}),
            width};
}

/// It hops as it goes, and leans into a charge.
Transform pose_of(const Monster& monster, float seconds) {
    const float beat =
        seconds * (monster.attacking ? 9.0F : 4.0F) + static_cast<float>(monster.id % 100);
    const Vec3 angles{monster.attacking ? -9.0F : 0, bearing_of(monster.heading),
                      7 * std::cos(beat)};
    return {monster.position + Vec3{0, 0.7F * std::abs(std::sin(beat)), 0}, rotation_of(angles)};
}

} // namespace

void Ranger::draw(Canvas& canvas) const {
    constexpr Surface shadow{.shading = Shading::sprite};
    canvas.model(shadow_model_, shadow_under(terrain, hero.position, 5), shadow);
    for (const Monster& monster : monsters) {
        const float away = distance(monster.position, view.eye);
        if (away > 450 || !view.to_screen(monster.position)) continue;
        const bool flashes =
            monster.life < Monster::full_life && steps() < monster.last_hit_step + 4;
        canvas.model(monster_model_, pose_of(monster, seconds()),
                     {.shading = Shading::phong,
                      .color = flashes ? Color{1.8F, 1.5F, 1.3F} : Color{},
                      .specular = 0.2F});
        if (away < 200)
            canvas.model(shadow_model_, shadow_under(terrain, monster.position, 9), shadow);
    }
}

void Ranger::draw_overlay(Overlay& overlay) const {
    const float pain = 1 - smoothstep(0, 0.4F, seconds() - bitten_at_);
    if (pain > 0) overlay.panel({}, overlay.screen(), rgb(0xd01818, 0.25F * pain), 0);

    for (const Monster& monster : monsters) {
        const float away = distance(monster.position, view.eye);
        const auto seen =
            away < 170 ? view.to_screen(monster.position + Vec3{0, 11.5F, 0}) : std::nullopt;
        if (!seen) continue;
        hud::bar(overlay, *seen, {std::min(4200 / away, 90.0F), 5},
                 static_cast<float>(monster.life) / Monster::full_life,
                 monster.attacking ? hud::bad : violet);
    }

    const Vec2 bars = hud::top_left + Vec2{80, 0};
    const TextStyle label{.size = 12, .color = hud::grey, .align = Align::left, .spacing = 0.15F};
    overlay.panel(bars, {320, 68}, hud::shade, 14);
    overlay.text("Life", bars + Vec2{-144, 14}, label);
    overlay.text("Spray", bars + Vec2{-144, -14}, label);
    hud::bar(overlay, bars + Vec2{38, 14}, {208, 12},
             static_cast<float>(hero.life) / Hero::full_life, hud::good);
    hud::bar(overlay, bars + Vec2{38, -14}, {208, 12}, hero.charge(), gold);
    hud::gauge(overlay, hud::top_right - hud::gauge_step, "Monsters",
               fmt::format("{}", monsters.size()));
    draw_radar(overlay);

    hud::controls(overlay, {{"W S", "walk"},
                            {"A D", "turn"},
                            {"Q E", "sidestep"},
                            {"Space", "fire"},
                            {"F", "spray"},
                            {"Mouse", "turn, fire"},
                            {"R", "restart"}});
    hud::intro(overlay, seconds(), "Ranger", gold, "Clear the valley of monsters");
    if (is_over()) {
        const bool won = hero.life > 0;
        hud::card(overlay, won ? "Valley clear" : "You fell", won ? hud::good : hud::bad,
                  fmt::format("Monsters defeated: {}", score_), "Press Enter to play again");
    }
}

/// Up is the way that the hero faces. When few monsters are left, far ones show on its rim.
void Ranger::draw_radar(Overlay& overlay) const {
    constexpr Vec2 middle = hud::top_right + Vec2{0, -46};
    constexpr float radius = 80;
    constexpr float range = 220;
    overlay.panel(middle, {2 * radius, 2 * radius}, hud::shade, radius);
    overlay.panel(middle, {radius, radius}, with_alpha(hud::white, 0.07F), radius);
    const Vec3 ahead = hero.forward();
    for (const Monster& monster : monsters) {
        const Vec3 away = monster.position - hero.position;
        if (length(away) > range && monsters.size() > 50) continue;
        const Vec2 way{dot(away, {-ahead.z, 0, ahead.x}), dot(away, ahead)};
        overlay.panel(middle + way * ((radius - 8) / std::max(length(away), range)), {7, 7},
                      monster.attacking ? hud::bad : violet);
    }
    overlay.text("↑", middle, {.size = 12, .color = gold});
}

} // namespace demos::ranger
