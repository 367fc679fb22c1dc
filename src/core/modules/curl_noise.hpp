#pragma once

#include "core/modules/module.hpp"

// What the modules share that sample curl noise.
namespace motes::detail::curl_noise {

inline constexpr Field frequency{.name = "frequency",
                                 .initial = {1},
                                 .min = 0,
                                 .unit = "swirls a unit",
                                 .help = "Higher makes smaller swirls."};
inline constexpr Field speed{.name = "speed",
                             .initial = {0.5F},
                             .unit = "changes a second",
                             .help = "How fast the swirls change; with 0 they stand still."};

/// The noise at the particle. Each instance, and each module of it, takes another part of the
/// pattern.
inline Vector sample(const Step& step, const Settings& settings, Real phase) {
    constexpr float reach = 64;
    const Settings shared = settings.in(*step.instance_scope);
    const Vector p = multiply_add(step.particle.position() - step.home,
                                  settings.number(frequency) / step.instance.scale,
                                  Vector{shared.draw(0), shared.draw(1), shared.draw(2)} * reach);
    if (settings.flat()) {
        const auto [x, y] = apply<Op::curl_2d>(p.x, p.y, phase);
        return {x, y, 0.0F};
    }
    const auto [x, y, z] = apply<Op::curl_3d>(p.x, p.y, p.z, phase);
    return {x, y, z};
}

} // namespace motes::detail::curl_noise
