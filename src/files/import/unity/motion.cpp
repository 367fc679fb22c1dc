#include "files/import/convert/values.hpp"
#include "files/import/unity/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

namespace motes::detail::unity {
namespace {

bool has_any_module(const System& system, std::initializer_list<std::string_view> types) {
    return std::ranges::any_of(system.emitter.update, [&](const Module& it) {
        return std::ranges::count(types, it.type) != 0;
    });
}

/// The transform scales one that is along the emitter's axes, and not one along the world's.
std::array<CurveRange, 3> read_vector(const System& system, const Node& module) {
    std::array parts = read_axes(module, {"x", "y", "z"});
    for (CurveRange& part : parts)
        part = part.times(module["inWorldSpace"].flag() ? system.unit() : 1);
    return parts;
}

void add_gravity(System& system) {
    const CurveRange modifier = read_curve(system.initial["gravityModifier"]);
    if (modifier.is(0)) return;
    const Node& physics = system.assets.settings(
        system.initial["gravitySource"].flag() ? "Physics2DSettings" : "DynamicsManager");
    const Double3 pull = right_handed(physics["m_Gravity"].vec3({0, -9.81, 0})) * system.unit();
    if (pull == Double3{}) return;
    const std::string over = system.cycle_share();
    Value acceleration{0, modifier.times(pull.y).to_value(over), 0};
    if (pull.x != 0 || pull.z != 0)
        acceleration = term(pull) + " * " + system.in_flight(modifier.to_value(over), "weight");
    Module gravity{"gravity"};
    put(gravity.settings, "acceleration", acceleration, {0, -9.81F, 0});
    system.emitter.update.push_back(std::move(gravity));
}

void add_force(System& system) {
    const Node& module = system.module("ForceModule");
    const std::array parts = read_vector(system, module);
    if (are_all(parts, 0)) return;
    const bool in_world = module["inWorldSpace"].flag();
    const auto value_of = [&](const CurveRange& part) -> Value {
        if (!module["randomizePerFrame"].flag() || !part.is_random()) return part.to_value();
        const std::string low = system.in_flight(part.low.to_value(), "least_force");
        return fmt::format("mix({}, {}, random_at(age))", low,
                           system.in_flight(part.high.to_value(), "most_force"));
    };
    Value acceleration = system.vector(parts, in_world, value_of);
    system.emitter.update.push_back(
        {in_world ? "gravity" : "force", {{"acceleration", std::move(acceleration)}}});
}

void add_orbit(System& system, Double3 unity_axis, CurveRange speed, const Value& centre) {
    // A turn that is positive in left-handed axes is so about the opposite of the mirrored axis.
    Double3 axis = system.axes.from_object.offset(right_handed(unity_axis) * -1);
    const double sign = axis.x + axis.y + axis.z < 0 ? -1 : 1;
    axis = axis * sign;
    speed = speed.times(sign / one_degree);
    Module orbit{"orbit"};
    put(orbit.settings, "position", centre, {0, 0, 0});
    put(orbit.settings, "axis", axis.to_value(), {0, 1, 0});
    put(orbit.settings, "speed", speed.to_value());
    system.emitter.update.push_back(std::move(orbit));
}

void add_velocity(System& system) {
    const Node& module = system.module("VelocityModule");
    const std::array linear = read_vector(system, module);
    if (!are_all(linear, 0)) {
        const bool in_world = module["inWorldSpace"].flag();
        Module velocity{"velocity", {{"linear", system.vector(linear, in_world)}}};
        if (in_world) put(velocity.settings, "anchor", "world");
        system.emitter.update.push_back(std::move(velocity));
    }
    const std::array orbital = read_axes(module, {"orbitalX", "orbitalY", "orbitalZ"});
    const CurveRange radial = read_curve(module["radial"]);
    if (are_all(orbital, 0) && radial.is(0)) return;
    const Value centre = system.vector(
        read_axes(module, {"orbitalOffsetX", "orbitalOffsetY", "orbitalOffsetZ"}), false);
    const Double3 steady{orbital[0].mean(), orbital[1].mean(), orbital[2].mean()};
    if (!std::ranges::all_of(orbital, &CurveRange::is_constant)) {
        for (std::size_t i = 0; i < 3; ++i) {
            if (!orbital[i].is(0)) add_orbit(system, NodePose{}.axes[i], orbital[i], centre);
        }
    } else if (!are_all(orbital, 0)) {
        add_orbit(system, steady.unit_or({0, 1, 0}), CurveRange::steady(steady.length()), centre);
    }
    if (radial.is(0)) return;
    Module away{"velocity", {{"radial", radial.to_value()}}};
    put(away.settings, "position", centre, {0, 0, 0});
    system.emitter.update.push_back(std::move(away));
}

/// A sub-emitter takes its parent's instead, by the rule.
void add_inherited_velocity(System& system) {
    const Node& module = system.module("InheritVelocityModule");
    const CurveRange share =
        read_curve(module["m_Curve"].or_else(system.initial["inheritVelocity"]));
    if (share.is(0) || system.is_child || system.emitter.space == Space::local) return;
    const bool is_current = module["m_Mode"].flag();
    if (!is_current && !share.is_curve()) {
        system.emitter.start.inherit_velocity = share.to_value();
        return;
    }
    const std::string source =
        is_current ? "instance_velocity" : system.attribute("inherited", "instance_velocity");
    Value linear = system.product(source, share.to_value(), "inherited_share");
    system.emitter.update.push_back(
        {"velocity", {{"linear", std::move(linear)}, {"anchor", "world"}}});
}

/// Unity's noise is the curl of Perlin noise, whose root mean square is about this.
constexpr double perlin_curl = 1.5;

/// Magnitudes along the game object's axes, in the order of the emitter's space.
std::array<CurveRange, 3> along_space(const System& system,
                                      const std::array<CurveRange, 3>& parts) {
    const NodePose& turn = system.axes.from_object;
    std::array swapped = parts;
    for (std::size_t i = 0; i < 3 && system.emitter.space == Space::local && swaps_axes(turn); ++i)
        swapped[std::abs(turn.axes[i].x) > 0.5   ? 0
                : std::abs(turn.axes[i].y) > 0.5 ? 1
                                                 : 2] = parts[i];
    return swapped;
}

Value noise_axes(const System& system, const Node& module) {
    const auto [x, y, z] =
        along_space(system, read_axes(module, {"strength", "strengthY", "strengthZ"}, 1));
    return vector_of({x.to_value(), y.to_value(), z.to_value()});
}

void add_noise(System& system) {
    const Node& module = system.module("NoiseModule");
    const CurveRange amount = read_curve(module["positionAmount"], 1);
    const bool has_axes = module["separateAxes"].flag();
    const CurveRange strength =
        has_axes ? CurveRange::steady(1) : read_curve(module["strength"], 1);
    if (!module || amount.is(0) || strength.is(0)) return;
    if (module["remapEnabled"].flag())
        system.report(module["remapEnabled"], Topic::motion,
                      "the noise's remap curves are not supported");
    const double frequency = std::abs(module["frequency"].number(0.5));
    const Value base = system.product(strength.to_value(), amount.to_value(), "noise_amount");
    const CurveRange scroll = read_curve(module["scrollSpeed"]).averaged();
    const std::int64_t octaves = std::clamp<std::int64_t>(module["octaves"].whole(1), 1, 4);
    const double weakening = std::clamp(module["octaveMultiplier"].number(0.5), 0.0, 1.0);
    const double finer = std::clamp(module["octaveScale"].number(2), 1.0, 4.0);
    double total = 0;
    for (std::int64_t i = 0; i < octaves; ++i) total = total * weakening + 1;
    // A curl grows with the frequency, unless it is damped.
    double gain = perlin_curl * (module["damping"].flag(true) ? 1 : frequency) / total;
    double fineness = 1;
    for (std::int64_t i = 0; i < octaves && gain != 0; ++i) {
        Module noise{"noise", {{"mode", "velocity"}, {"strength", scaled(base, gain)}}};
        put(noise.settings, "frequency", tidy(frequency * fineness), 1);
        put(noise.settings, "speed",
            scroll.times(frequency * fineness).to_value(system.cycle_share()), 0.5F);
        if (has_axes) put(noise.settings, "axes", noise_axes(system, module));
        system.emitter.update.push_back(std::move(noise));
        gain *= weakening * finer;
        fineness *= finer;
    }
}

void limit_each_axis(System& system, const Node& module, double rate) {
    const bool in_world = module["inWorldSpace"].flag();
    const bool is_aligned = system.emitter.space == Space::local
                                ? !in_world && swaps_axes(system.axes.from_object)
                                : in_world;
    if (!is_aligned || has_any_module(system, {"velocity", "orbit", "noise"}))
        system.report(module["separateAxis"], Topic::motion,
                      "the limit on each axis holds the particle's own velocity, along the axes of "
                      "its simulation space");
    const std::array limits = along_space(system, read_axes(module, {"x", "y", "z"}, 1));
    std::array<std::string, 3> parts;
    for (std::size_t i = 0; i < 3; ++i) {
        const Value most = limits[i].within(0).times(system.unit_in_space()).to_value();
        parts[i] = most.form == Value::Form::range && !limits[i].is_curve()
                       ? system.attribute("limit", most)
                       : system.in_flight(most, "limit");
    }
    const std::string name = fmt::format("vec3({}, {}, {})", parts[0], parts[1], parts[2]);
    system.emitter.update.push_back(
        {"set",
         {{"attribute", "velocity"},
          {"value", fmt::format("mix(clamp(velocity, -{0}, {0}), velocity, exp(-{1} * dt))", name,
                                tidy(rate))}}});
}

void add_speed_limit(System& system, const Node& module, bool is_carried) {
    const double dampen = module["dampen"].number();
    if (dampen <= 0) return;
    // Unity takes the share `dampen` of the excess thirty times a second.
    constexpr double instant = 1000;
    const double rate = dampen < 1 ? std::min(-30 * std::log1p(-dampen), instant) : instant;
    if (module["separateAxis"].flag()) return limit_each_axis(system, module, rate);
    const CurveRange most = read_curve(module["magnitude"], 1).within(0);
    Module limit{"speed_limit", {{"max", most.to_value()}}};
    if (dampen < 1 && most.is(0) && !is_carried) {
        limit = {"drag", {{"rate", tidy(rate)}}};
    } else if (dampen < 1 || is_carried || has_any_module(system, {"gravity", "force"})) {
        limit.settings.insert(limit.settings.end(), {{"soft", true}, {"rate", tidy(rate)}});
        put(limit.settings, "whole", is_carried, false);
    }
    system.emitter.update.push_back(std::move(limit));
}

/// A loss of speed each second, which may be multiplied by the area of the particle's circle and by
/// the square of its speed.
void add_drag(System& system, const Node& module, bool is_carried) {
    const CurveRange drag = read_curve(module["drag"]).within(0);
    if (drag.is(0)) return;
    const double unit = system.unit_in_space();
    Value rate = drag.to_value();
    if (module["multiplyDragByParticleSize"].flag(true))
        rate = system.product(scaled(rate, std::numbers::pi / 4 / (unit * unit)),
                              fmt::format("pow({}, 2)", system.size_now()), "drag_rate");
    const bool by_speed = module["multiplyDragByParticleVelocity"].flag(true);
    if (by_speed)
        rate = system.product(scaled(rate, 1 / (is_carried ? unit * unit : unit)),
                              is_carried ? "pow(speed, 2)" : "speed", "drag_rate");
    Module brake{by_speed && !is_carried ? "drag" : "deceleration", {{"rate", std::move(rate)}}};
    put(brake.settings, "whole", is_carried, false);
    system.emitter.update.push_back(std::move(brake));
}

void set_external_forces(System& system) {
    Emitter& emitter = system.emitter;
    const Node& module = system.module("ExternalForcesModule");
    const CurveRange share =
        read_curve(module["multiplierCurve"].or_else(module["multiplier"]), module ? 1 : 0);
    const bool moves =
        emitter.start.speed != Value(0) || has_any_module(system, {"gravity", "force", "drag"});
    const float usual = emitter.space == Space::world && moves ? 1 : 0;
    const float mean = tidy(std::clamp(share.mean(), 0.0, 100.0));
    if (mean != usual) emitter.external_forces = mean;
    if (!share.is(mean))
        system.report(module, Topic::motion,
                      fmt::format("external forces have the steady multiplier {}", mean));
}

} // namespace

void set_motion(System& system) {
    add_gravity(system);
    add_force(system);
    add_velocity(system);
    add_inherited_velocity(system);
    add_noise(system);
    const Node& limit = system.module("ClampVelocityModule");
    const bool is_carried = has_any_module(system, {"velocity", "orbit", "noise"});
    add_speed_limit(system, limit, is_carried);
    add_drag(system, limit, is_carried);
    const CurveRange modifier = read_curve(system.module("VelocityModule")["speedModifier"], 1);
    if (!modifier.is(1))
        system.emitter.update.push_back({"speed_modifier", {{"factor", modifier.to_value()}}});
    set_external_forces(system);
}

} // namespace motes::detail::unity
