#include "files/import/convert/values.hpp"
#include "files/import/godot/parts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace motes::detail::godot {
namespace {

/// In Godot's axes and units.
Double3 gravity_of(const System& system) {
    if (system.has_process_shader) return {};
    const bool has_2d_default =
        system.is_2d &&
        (!system.on_gpu || (system.is_planar && !system.particle_flag("disable_z")));
    const Double3 usual = !has_2d_default                 ? Double3{0, -9.8}
                          : system.is_4 && !system.on_gpu ? Double3{0, 980}
                                                          : Double3{0, 98};
    const Double3 given = system.process().vector("gravity", usual);
    return system.on_gpu && has_2d_default ? usual
                                           : given * Double3{1, 1, system.is_planar ? 0.0 : 1};
}

/// The settings of a module that has a centre.
std::vector<NamedValue> centered(const System& system, Double3 offset,
                                 std::vector<NamedValue> settings) {
    const Double3 center = system.center + offset;
    if (center != Double3{}) settings.push_back({"position", system.vector(center)});
    return settings;
}

void add_gravity(System& system) {
    const Double3 pull = gravity_of(system) * system.unit;
    if (system.vector(pull) == system.vector({})) return;
    // With local coordinates, it turns with the node.
    system.add(system.is_local ? "force" : "gravity",
               {{"acceleration",
                 system.vector(system.is_local ? system.own(pull) : system.upright(pull))}});
}

void add_tangential(System& system, const Setting& push) {
    if (system.is_planar) {
        const double sign = system.handedness() * (system.is_2d ? -1 : 1);
        std::vector<NamedValue> settings{{"strength", push.times(sign).to_value()}};
        if (!system.is_2d) settings.push_back({"axis", {0, 0, 1}});
        return system.add("vortex", centered(system, {}, std::move(settings)));
    }
    // It is the offset crossed with gravity, which a material never lets be 0.
    const Double3 up = (gravity_of(system) * -1).unit_or({0, system.on_gpu ? 1.0 : 0, 0});
    if (up == Double3{} || system.is_2d) return;
    const Double3 axis = system.is_local ? system.own(up) * system.handedness()
                                         : system.pose.turn.turned_back().offset(up);
    std::vector<NamedValue> settings{{"strength", push.to_value()}};
    if (axis.to_value() != Value{0, 1, 0}) settings.push_back({"axis", axis.to_value()});
    system.add("vortex", centered(system, {}, std::move(settings)));
}

void add_accelerations(System& system) {
    const auto read = [&](const char* name) { return system.setting(name).times(system.unit); };
    if (const Setting along = read("linear_accel"); along.high() > 0) {
        system.add("thrust", {{"strength", along.to_value()}});
    } else if (!along.is_zero()) {
        system.add("deceleration", {{"rate", along.times(-1).to_value(0)}});
    }
    const Setting radial = read("radial_accel");
    if (!radial.is_zero())
        system.add("attractor", centered(system, {}, {{"strength", radial.times(-1).to_value()}}));
    const Setting tangential = read("tangential_accel");
    if (!tangential.is_zero()) add_tangential(system, tangential);
    const Double3 scale = system.pose.scale;
    if (!system.is_local && !(radial.is_zero() && tangential.is_zero()) &&
        std::max({scale.x, scale.y, scale.z}) > 1.05 * std::min({scale.x, scale.y, scale.z}))
        system.report({}, Topic::motion, "its uneven scale stretches its accelerations too");
}

void add_damping(System& system) {
    const Setting damping = system.setting("damping");
    const bool is_friction = system.particle_flag("damping_as_friction");
    if (damping.high() <= 0) return;
    if (!is_friction)
        return system.add("deceleration", {{"rate", damping.times(system.unit).to_value(0)}});
    // The speed falls by a twentieth of its square, for each unit of damping.
    const MinMax rate = damping.range.times(0.05 / system.unit);
    if (damping.curve.is_flat())
        return system.add("drag", {{"rate", "speed * " + term(rate.times(damping.curve.at(0)))}});
    constexpr int pieces = 8;
    system.define("friction", range_value(rate));
    std::vector<std::pair<float, Value>> keys;
    for (int i = 0; i <= pieces; ++i)
        keys.emplace_back(1.0 * i / pieces,
                          "speed * friction * " + term(damping.curve.at(1.0 * i / pieces)));
    system.add("drag", {{"rate", Value::curve(std::move(keys))}});
}

Double3 pivot_of(const System& system) {
    return system.own(system.process().vector("velocity_pivot")) * system.start_unit;
}

void add_orbit(System& system) {
    constexpr std::array<Double3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    const Object& from = system.process();
    Setting turns = system.setting("orbit_velocity").times(360 * system.handedness());
    if (system.is_planar) {
        if (const auto about_z =
                system.is_4 ? curve_in(from, "orbit_velocity_curve", 2) : std::nullopt)
            turns.curve = *about_z;
        if (turns.is_zero()) return;
        std::vector<NamedValue> settings{{"speed", turns.times(system.is_2d ? 1 : -1).to_value()}};
        if (!system.is_2d) settings.push_back({"axis", {0, 0, 1}});
        return system.add("orbit", centered(system, {}, std::move(settings)));
    }
    for (std::size_t i = system.is_2d ? 2 : 0; i < 3 && system.on_gpu && system.is_from(4, 2);
         ++i) {
        turns.curve = curve_in(from, "orbit_velocity_curve", i).value_or(Spline{});
        if (turns.is_zero()) continue;
        system.add("orbit", centered(system, pivot_of(system),
                                     {{"speed", turns.times(system.is_2d ? -1 : 1).to_value()},
                                      {"axis", system.own(axes.at(i)).to_value()}}));
    }
}

void add_velocities(System& system) {
    const Object& from = system.process();
    const Setting radial = system.setting("radial_velocity").times(system.unit);
    if (!radial.is_zero()) {
        system.add("velocity", centered(system, pivot_of(system), {{"radial", radial.to_value()}}));
        // One that is born at the pivot leaves it in any direction.
        if (system.emitter.shape.type == "point" && system.emitter.start.speed == Value(0))
            system.emitter.shape = {"sphere", {{"radius", tidy(0.01 * system.unit)}}};
    }
    const MinMax speed = system.range("directional_velocity", {1, 1}).times(system.unit);
    if (from.has("directional_velocity_curve")) {
        const Double3 signs = system.is_local ? system.own({1, 1, 1}) : system.upright({1, 1, 1});
        const auto part = [&](std::size_t axis, double sign) {
            const auto curve = curve_in(from, "directional_velocity_curve", axis);
            return Setting{speed.times(sign), curve.value_or(Spline{})}.to_value();
        };
        std::vector<NamedValue> settings{
            {"linear",
             {part(0, signs.x), part(1, signs.y), system.is_planar ? Value(0) : part(2, 1)}}};
        if (!system.is_local) settings.push_back({"anchor", "world"});
        system.add("velocity", std::move(settings));
    }
    if (const std::optional<Spline> limit = curve_in(from, "velocity_limit_curve")) {
        system.add("speed_limit", {{"max", limit->times(system.unit).within(0).to_value()}});
        if (limit->at(0) < limit->high() * 0.99 || !radial.is_zero()) {
            system.report(
                from.place("velocity_limit_curve"), Topic::motion,
                "the speed that its limit takes is lost for good, and only the particle's own");
        }
    }
}

/// In each of its frames, Godot mixes the velocity with one along the noise.
void add_turbulence(System& system) {
    const Object& from = system.process();
    if (!from.flag("turbulence_enabled")) return;
    const double fps = system.object.number("fixed_fps", 30);
    const MinMax share = system.range("turbulence_influence", {0.1, 0.1});
    const auto rate_of = [&](double part) {
        return -std::log(1 - std::clamp(part, 0.0, 0.95)) * (fps > 0 ? fps : frames_per_second) /
               system.time_scale;
    };
    const double mean = std::clamp((share.min + share.max) / 2, 1e-3, 0.95);
    const double gain = 1 - std::log(1 + 0.2 * mean * (1 - mean)) / std::log(1 - mean);
    const double scale = std::clamp(from.number("turbulence_noise_scale", 9), 0.0, 9.99);
    const double change = from.vector("turbulence_noise_speed").length() +
                          std::abs(from.number("turbulence_noise_speed_random", 0.2));
    const Setting rate{
        {rate_of(share.min), rate_of(share.max)},
        curve_in(from, "turbulence_influence_over_life").value_or(Spline::steady(1))};
    system.add("turbulence",
               {{"rate", rate.to_value(0)},
                {"gain", tidy(std::round(gain * 100) / 100)},
                {"frequency", tidy(4 * (1 - std::pow(scale / 10, 0.25)) / system.unit)},
                {"speed", tidy(change)}});
    system.report(from.place("turbulence_enabled"), Topic::motion,
                  "its turbulence is approximated: the noise has another pattern, and no strength "
                  "or initial displacement");
}

} // namespace

void convert_forces(System& system) {
    add_gravity(system);
    add_accelerations(system);
    add_damping(system);
    add_orbit(system);
    if (!system.is_4 || !system.on_gpu) return;
    add_velocities(system);
    add_turbulence(system);
}

} // namespace motes::detail::godot
