#include "files/import/designer/settings.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace motes::detail::designer {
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

void read_gravity_mode(Keys& keys, Settings& settings) {
    const double scale = keys.file().scale;
    settings.spawn_reach = {std::abs(keys.length("sourcePositionVariancex")),
                            std::abs(keys.length("sourcePositionVariancey"))};
    settings.gravity = {keys.length("gravityx"), keys.length("gravityy")};
    settings.speed = read_varied(keys, "speed").times(scale);
    settings.radial_acceleration =
        read_varied(keys, "radialAcceleration", "radialAccelVariance").times(scale);
    settings.tangential_acceleration =
        read_varied(keys, "tangentialAcceleration", "tangentialAccelVariance").times(scale);
}

} // namespace

Settings read_settings(Keys& keys) {
    Settings settings;
    settings.max_particles = std::max(keys.whole("maxParticles"), 0);
    if (settings.max_particles == 0) {
        keys.warn("maxParticles", "'maxParticles' is less than 1, so nothing is emitted");
    }
    settings.duration = keys.number("duration");
    settings.life = read_varied(keys, "particleLifespan");
    settings.angle = read_varied(keys, "angle");
    // The place on the editor's canvas: the game places an instance.
    keys.skip("sourcePositionx");
    keys.skip("sourcePositiony");

    read_gravity_mode(keys, settings);
    const double scale = keys.file().scale;
    settings.start_radius = read_varied(keys, "maxRadius").times(scale);
    settings.finish_radius = read_varied(keys, "minRadius").times(scale);
    settings.orbit_speed = read_varied(keys, "rotatePerSecond");

    settings.start_size = read_varied(keys, "startParticleSize").times(scale);
    settings.finish_size = read_varied(keys, "finishParticleSize").times(scale);
    settings.start_rotation = read_varied(keys, "rotationStart");
    settings.finish_rotation = read_varied(keys, "rotationEnd");
    settings.start_color = read_color(keys, "startColor");
    settings.finish_color = read_color(keys, "finishColor");
    return settings;
}

} // namespace motes::detail::designer
