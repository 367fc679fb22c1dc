#include "starfighter/art.hpp"

#include "common/dice.hpp"

#include <algorithm>

namespace demos::starfighter {
namespace {

/// Space is cut into small cubes, and some of them hold a star.
Color star_toward(Vec3 way) {
    constexpr Color night = rgb(0x060818);
    const Vec3 at = way * 110 + Vec3{500, 500, 500};
    const Vec3 cube{std::floor(at.x), std::floor(at.y), std::floor(at.z)};
    Dice dice(static_cast<std::uint64_t>((cube.x * 1e3 + cube.y) * 1e3 + cube.z));
    const float chance = dice.between(0, 1);
    if (chance > 0.1F) return night;

    const Vec3 star =
        cube + Vec3{dice.between(0.3F, 0.7F), dice.between(0.3F, 0.7F), dice.between(0.3F, 0.7F)};
    const float light = (1 - smoothstep(0.05F, 0.32F, distance(at, star))) * (1.3F - chance * 11);
    return mix(night, mix(rgb(0x9cc4ff), rgb(0xfff0d8), dice.between(0, 1)), light);
}

Color nebula_toward(Vec3 way) {
    const float belt = 1 - smoothstep(0, 0.9F, std::abs(way.y + 0.25F * way.x));
    const float cloud = smoothstep(-0.45F, 0.75F, noise(way * 1.6F, 4));
    const float hue = smoothstep(-0.6F, 0.6F, noise(way + Vec3{7, 0, 0}));
    const Color color =
        mix(mix(rgb(0x1858a8), rgb(0x6828a0), hue), rgb(0xe878b0), cloud * cloud * hue * 0.6F);
    return with_alpha(color, 0.62F * cloud * mix(0.25F, 1, belt));
}

} // namespace

Art::Art(Assets& assets)
    : ship(assets.model("ship.obj")), raider(assets.model("raider.fbx")),
      missile(assets.model("missile.obj")), planet(assets.model("planet.obj")),
      planet_rings(assets.model("rings.obj")),
      stars(assets.texture("stars", [] { return paint_skybox(768, star_toward); })),
      nebula(assets.texture("nebula", [] { return paint_skybox(160, nebula_toward); })),
      arrow(assets.texture("arrow.png")), sight(assets.texture("sight.png")),
      exhaust(assets.effect("exhaust.json")), ribbon(assets.effect("ribbon.json")),
      explosion(assets.effect("explosion.json")), dust(assets.effect("dust.json")) {}

} // namespace demos::starfighter
