#include "common/hud.hpp"
#include "starfighter/scenes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace demos::starfighter {
namespace {

constexpr Color cyan = rgb(0x7ce4ff);

void show_controls(Overlay& overlay) {
    hud::controls(overlay, {{"A D", "turn"}, {"W S", "aim up, down"}, {"K", "fire"}});
}

} // namespace

float marker_scale(float distance) {
    return std::clamp((150 - distance) / 75, 0.0F, 1.0F);
}

void Ready::draw_overlay(Overlay& overlay) const {
    // It waits until the planet has passed.
    const float title = smoothstep(fly_in_seconds - 0.5F, fly_in_seconds + 0.3F, seconds());
    overlay.text(
        "Starfighter", {0, 240},
        {.size = 66, .color = with_alpha(cyan, title), .spacing = mix(0.6F, 0.22F, title)});
    if (seconds() < fly_in_seconds) return;
    overlay.text(fmt::format("{} raiders are closing in", enemy_count), {0, 174},
                 {.color = hud::grey, .spacing = 0.2F});
    const float blink = 0.8F + 0.2F * std::cos(seconds() * 5);
    overlay.text("Press Enter to launch", {0, -250},
                 {.size = 24, .color = with_alpha(hud::white, blink), .spacing = 0.12F});
    show_controls(overlay);
}

void Battle::draw_overlay(Overlay& overlay) const {
    hud::gauge(overlay, hud::top_left, "Destroyed", fmt::format("{}/{}", score_, enemy_count));
    show_controls(overlay);
    const Ship* flying = ship();
    if (flying == nullptr) return;

    const Vec3 aimed_at = flying->muzzle() + rotate(rotation_of(flying->aim()), {0, 0, -70});
    if (const std::optional<Vec2> seen = view.to_screen(aimed_at))
        overlay.sprite(art.sight, *seen, {.size = {56, 56}, .color = with_alpha(cyan, 0.8F)});
    for (const Enemy* enemy : all<Enemy>()) {
        const std::optional<Marker> marker = view.marker(enemy->position);
        const float side = 52 * marker_scale(distance(enemy->position, flying->position));
        if (marker && side > 0)
            overlay.sprite(art.arrow, marker->at,
                           {.size = {side, side}, .degrees = marker->degrees});
    }
}

void End::draw_overlay(Overlay& overlay) const {
    const bool cleared = destroyed_ == enemy_count;
    hud::card(overlay, cleared ? "Sector clear" : "Game over", cleared ? hud::good : hud::bad,
              fmt::format("{} of {} raiders destroyed", destroyed_, enemy_count), "Press Enter");
    hud::controls(overlay, {{"Enter", "go on"}});
}

} // namespace demos::starfighter
