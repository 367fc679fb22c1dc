#include "files/import/designer/emitter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::detail::designer {
namespace {

/// The expression for `factor` × `term`.
std::string scaled(int factor, const std::string& term) {
    if (factor == 1) return term;
    return factor == -1 ? "-" + term : fmt::format("{} * {}", factor, term);
}

/// A variance past half a turn wraps round and covers some directions twice, unless it covers all
/// of them alike.
bool is_even_fan(Varied angle) {
    return angle.variance <= 180 || std::fmod(angle.variance, 180) == 0;
}

void set_launch(const Settings& settings, Start& start) {
    if (settings.speed.is_zero()) return;
    const int sign = settings.flip < 0 ? -1 : 1;
    start.speed = to_value(settings.speed.times(std::abs(settings.flip)));
    if (is_even_fan(settings.angle) && !settings.rotation_is_direction) {
        start.spread = tidy(std::min(settings.angle.variance, 180.0));
        if (settings.angle.variance >= 180) return;
        start.direction = direction_of(settings.angle.base + (sign < 0 ? 180 : 0));
        return;
    }
    start.attributes.push_back({"heading", to_value(settings.angle)});
    start.direction = {scaled(sign, "cos(radians(heading))"),
                       scaled(sign, "sin(radians(heading))")};
    if (settings.rotation_is_direction) {
        start.rotation =
            settings.speed.low() < 0 ? "speed < 0 ? heading + 180 : heading" : "heading";
    }
}

void set_gravity_mode(const Settings& settings, Emitter& emitter) {
    const auto [reach_x, reach_y] = settings.spawn_reach;
    if (reach_x != 0 || reach_y != 0) {
        emitter.shape = {"box", {{"size", Value{tidy(2 * reach_x), tidy(2 * reach_y)}}}};
    }
    set_launch(settings, emitter.start);

    const double flip = settings.flip;
    if (const auto [x, y] = settings.gravity; x != 0 || y != 0) {
        emitter.update.push_back(
            {"gravity", {{"acceleration", Value{tidy(flip * x), tidy(flip * y)}}}});
    }
    const auto add_central_force = [&](const char* type, Varied strength) {
        if (strength.is_zero()) return;
        emitter.update.push_back({type, {{"strength", to_value(strength)}, {"anchor", "birth"}}});
    };
    add_central_force("attractor", settings.radial_acceleration.times(-flip));
    add_central_force("vortex", settings.tangential_acceleration.times(flip));
}

void set_radius_mode(const Settings& settings, Emitter& emitter) {
    std::vector<NamedValue>& attributes = emitter.start.attributes;
    std::string angle = "start_angle";
    attributes.push_back({"start_angle", to_value(settings.angle)});
    if (!settings.orbit_speed.is_zero()) {
        angle += " + turn_rate * age";
        attributes.push_back({"turn_rate", to_value(settings.orbit_speed)});
    }
    std::string radius = "start_radius";
    attributes.push_back({"start_radius", to_value(settings.start_radius)});
    if (!settings.keeps_radius) {
        radius = fmt::format("mix(start_radius, end_radius, {})", life_share(settings));
        attributes.push_back({"end_radius", to_value(settings.finish_radius)});
    }
    // An angle of 0 is on the left.
    const Value offset{scaled(-1, fmt::format("{} * cos(radians({}))", radius, angle)),
                       scaled(-settings.flip, fmt::format("{} * sin(radians({}))", radius, angle))};
    emitter.update.push_back({"path", {{"offset", offset}}});
}

void set_rotation(const Settings& settings, Emitter& emitter) {
    const Varied first = settings.start_rotation.times(-1);
    const Varied last = settings.finish_rotation.times(-1);
    if (settings.radius_mode || !settings.rotation_is_direction) {
        set_ends(to_value(first), to_value(last), emitter.start.rotation,
                 emitter.over_life.rotation);
        return;
    }
    // The launch gives the first angle, and the two ends only how far it turns from there.
    const Value turn = first.variance == 0 || last.variance == 0
                           ? to_value({last.base - first.base, first.variance + last.variance})
                           : Value(term(last.range()) + " - " + term(first.range()));
    if (turn != Value(0)) emitter.over_life.rotation = Value::curve({{0, 0}, {1, turn}});
}

} // namespace

void set_motion(const Settings& settings, Emitter& emitter) {
    if (settings.radius_mode) {
        set_radius_mode(settings, emitter);
    } else {
        set_gravity_mode(settings, emitter);
    }
    set_rotation(settings, emitter);
}

void set_ends(const Value& first, const Value& last, Value& start, Value& over_life) {
    if (first == last && is_constant(first)) {
        start = first;
    } else {
        over_life = Value::curve({{0, first}, {1, last}});
    }
}

void set_clamped_colors(const Settings& settings, Emitter& emitter) {
    set_ends(to_color(settings.start_color, 0, 1), to_color(settings.finish_color, 0, 1),
             emitter.start.color, emitter.over_life.color);
}

Value to_color(const std::array<Varied, 4>& color, double min, double max) {
    return {to_value(color[0], min, max), to_value(color[1], min, max),
            to_value(color[2], min, max), to_value(color[3], min, max)};
}

std::string life_share(const Settings& settings) {
    const bool can_be_stillborn = tidy(settings.life.low()) <= 0;
    return can_be_stillborn ? "age / max(life, 1e-6)" : "age / life";
}

double emitting_frames(double duration) {
    return std::ceil(duration * frames_per_second - 1e-3);
}

} // namespace motes::detail::designer
