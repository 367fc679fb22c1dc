#include "import/cocos/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>

namespace motes::detail::cocos {
namespace {

Varied read_varied(Keys& keys, std::string_view base, std::string_view variance) {
    return {keys.number(base), std::abs(keys.number(variance))};
}

Varied read_varied(Keys& keys, const std::string& base) {
    return read_varied(keys, base, base + "Variance");
}

std::array<Varied, 4> read_color(Keys& keys, const std::string& name) {
    const auto channel = [&](const char* part) {
        return read_varied(keys, name + part, name + "Variance" + part);
    };
    return {channel("Red"), channel("Green"), channel("Blue"), channel("Alpha")};
}

void read_emission(Keys& keys, Settings& settings) {
    if (!keys.has("maxParticles")) {
        keys.fail("maxParticles", "this plist is not a particle effect: it has no 'maxParticles'");
    }
    settings.max_particles = std::max(keys.whole("maxParticles"), 0);
    settings.duration = keys.number("duration");
    settings.life = read_varied(keys, "particleLifespan");

    if (settings.max_particles == 0) {
        keys.warn("maxParticles", "'maxParticles' is less than 1, so nothing is emitted");
    }
    if (settings.life.base < 0 || settings.life.high() == 0) {
        keys.warn("particleLifespan", "'particleLifespan' is not above 0, so nothing is emitted");
    }
    if (settings.duration <= 0 && settings.duration != unset) {
        keys.warn("duration", "'duration' is neither above 0 nor -1 (endless), so the effect emits "
                              "for one frame, as in Cocos");
    }
}

void read_gravity_mode(Keys& keys, Settings& settings) {
    settings.spawn_reach = {std::abs(keys.number("sourcePositionVariancex")),
                            std::abs(keys.number("sourcePositionVariancey"))};
    settings.gravity = {keys.number("gravityx"), keys.number("gravityy")};
    settings.speed = read_varied(keys, "speed");
    settings.radial_acceleration = read_varied(keys, "radialAcceleration", "radialAccelVariance");
    settings.tangential_acceleration =
        read_varied(keys, "tangentialAcceleration", "tangentialAccelVariance");
    settings.rotation_is_direction = keys.number("rotationIsDir") != 0;
}

void read_radius_mode(Keys& keys, Settings& settings) {
    settings.start_radius = read_varied(keys, "maxRadius");
    settings.finish_radius = read_varied(keys, "minRadius");
    settings.orbit_speed = read_varied(keys, "rotatePerSecond");
    // Cocos reads these three as integers from Particle Designer 2, which names its effects.
    if (keys.text("configName").empty()) return;
    for (Varied* each : {&settings.start_radius, &settings.finish_radius, &settings.orbit_speed}) {
        each->base = std::trunc(each->base);
    }
}

/// Editors write these, and cocos2d-x does not read them.
void report_unused(Keys& keys) {
    // The place on the editor's canvas: the game places an instance.
    keys.skip("sourcePositionx");
    keys.skip("sourcePositiony");
    if (keys.has("emissionRate")) {
        keys.warn("emissionRate", "'emissionRate' is ignored, as in cocos2d-x: the rate is "
                                  "maxParticles / particleLifespan");
    }
    if (keys.number("blendAdditive") != 0) {
        keys.warn("blendAdditive", "'blendAdditive' is ignored, as in cocos2d-x: blendFuncSource "
                                   "and blendFuncDestination set the blend");
    }
    for (const std::string_view key : {"positionType", "absolutePosition"}) {
        if (keys.number(key) == 0) continue;
        keys.warn(key, fmt::format("'{}' is ignored, as in cocos2d-x: particles stay behind when "
                                   "the emitter moves",
                                   key));
    }
}

} // namespace

Settings read_settings(Keys& keys) {
    Settings settings;
    read_emission(keys, settings);
    settings.angle = read_varied(keys, "angle");
    if (keys.has("yCoordFlipped")) settings.flip = keys.whole("yCoordFlipped");

    const int mode = keys.whole("emitterType");
    if (mode != 0 && mode != 1) {
        keys.fail("emitterType", fmt::format("'emitterType' is {}; it must be 0 for gravity mode "
                                             "or 1 for radius mode",
                                             mode));
    }
    settings.radius_mode = mode == 1;
    read_gravity_mode(keys, settings);
    read_radius_mode(keys, settings);

    settings.start_size = read_varied(keys, "startParticleSize");
    settings.finish_size = read_varied(keys, "finishParticleSize");
    settings.start_rotation = read_varied(keys, "rotationStart");
    settings.finish_rotation = read_varied(keys, "rotationEnd");
    settings.start_color = read_color(keys, "startColor");
    settings.finish_color = read_color(keys, "finishColor");
    report_unused(keys);
    return settings;
}

} // namespace motes::detail::cocos
