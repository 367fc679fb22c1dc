#include "files/import/convert/values.hpp"
#include "files/import/unity/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace motes::detail::unity {
namespace {

/// Whether anything but the particle's own picture depends on `size`.
bool is_size_read(const System& system) {
    return system.module("TrailModule") || system.module("CollisionModule") ||
           system.module("LightsModule") || !read_sub_emitters(system).empty() ||
           !read_curve(system.module("ClampVelocityModule")["drag"]).is(0);
}

/// Sets `start.size`, and gives what is left for each axis.
std::array<Value, 3> set_start_size(System& system, std::size_t axes_used) {
    std::array parts = read_axes(system.initial, {"startSize", "startSizeY", "startSizeZ"}, 1);
    if (std::ranges::any_of(std::span(parts).first(system.initial["size3D"].flag() ? axes_used : 1),
                            [](const CurveRange& it) { return it.least() < 0; }))
        system.report(system.initial["startSize"], Topic::looks,
                      "a negative size does not mirror the particle");
    for (CurveRange& part : parts) part = part.most() <= 0 ? part.times(-1) : part.within(0);
    system.emitter.start.size = system.over_cycle(parts[0]);
    if (!system.initial["size3D"].flag()) return {1, 1, 1};
    std::array<Value, 3> left{1, 1, 1};
    const bool is_steady = parts[0].is_constant() && parts[0].mean() > 0;
    if (!is_steady) system.emitter.start.size = 1;
    for (std::size_t i = is_steady ? 1 : 0; i < axes_used; ++i) {
        left[i] = system.over_cycle(parts[i].times(is_steady ? 1 / parts[0].mean() : 1));
        const bool is_shared = i == 0 && is_size_read(system);
        if (parts[i].is_curve() || is_shared)
            left[i] = system.attribute(fmt::format("size_{}", "xyz"[i]), left[i]);
    }
    system.size_factor = left[0];
    return left;
}

/// A module's factors along each axis, over the life or over a range of speeds.
std::array<Value, 3> size_factors(const System& system, const Node& module, bool by_speed) {
    const Double3 range = system.speed_range(module["range"]);
    const auto factor = [&](std::string_view name) {
        const CurveRange given =
            read_curve(module[module["separateAxes"].flag() ? name : "curve"], 1).within(0);
        return by_speed ? given.between(range.x, range.y).to_value("speed") : given.to_value();
    };
    return {factor("curve"), factor("y"), factor("z")};
}

/// Unity's noise also swells and shrinks particles.
Value noise_swelling(System& system) {
    const Node& module = system.module("NoiseModule");
    const CurveRange amount = read_curve(module["sizeAmount"]);
    if (amount.is(0)) return 1;
    system.report(module["sizeAmount"], Topic::looks,
                  "the noise that changes sizes is approximated");
    const Value reach =
        system.product(amount.to_value(), read_curve(module["strength"], 1).to_value(), "swelling");
    return fmt::format("1 + {} * noise(position * {})", system.in_flight(reach, "swelling"),
                       tidy(module["frequency"].number(0.5)));
}

} // namespace

void set_size(System& system, Draw& draw, double own_units) {
    const std::size_t axes_used = draw.type == DrawType::mesh ? 3 : 2;
    std::array<Value, 3> axes = set_start_size(system, axes_used);
    Emitter& emitter = system.emitter;
    const Node& over_life = system.module("SizeModule");
    const std::array growth = size_factors(system, over_life, false);
    const std::array by_speed = size_factors(system, system.module("SizeBySpeedModule"), true);
    const bool grows_evenly = !over_life["separateAxes"].flag();
    if (grows_evenly) emitter.over_life.size = growth[0];
    emitter.over_life.size =
        system.product(emitter.over_life.size, noise_swelling(system), "growth");
    if (!is_size_read(system))
        emitter.start.size = scaled(emitter.start.size, std::exchange(own_units, 1));

    const auto [x, y, z] =
        draw.facing >= Facing::flat || (draw.type == DrawType::mesh && !draw.facing)
            ? Double3{1, 1, 1}
            : system.axes.sprite_scale;
    const std::array stretch{x, y, z};
    const std::array<Value*, 3> fields{&draw.width, &draw.height, &draw.depth};
    for (std::size_t i = 0; i < axes_used; ++i) {
        if (!grows_evenly) axes[i] = system.product(axes[i], growth[i], "growth");
        axes[i] = system.product(axes[i], by_speed[i], "growth");
        *fields[i] = scaled(axes[i], fields[i]->number * own_units * stretch[i]);
    }
}

Value without_size(System& system) {
    const std::string inverse =
        fmt::format("{} / max({}, 0.0001)", tidy(system.unit_in_space()), system.size_now());
    return system.product(system.size_factor, inverse, "growth");
}

} // namespace motes::detail::unity
