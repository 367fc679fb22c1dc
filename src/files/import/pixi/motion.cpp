#include "files/import/convert/values.hpp"
#include "files/import/pixi/parts.hpp"
#include "files/import/pixi/path.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::detail::pixi {
namespace {

/// An angle that an attribute holds.
Sum defined_angle(const char* name, Value value, EmitterBuilder& builder) {
    builder.define(name, std::move(value));
    return Sum::drawn(name, {0, 360});
}

/// The angle that a burst gives a particle, which also places it.
Sum fan_angle(const Fan& fan, double wave_size, EmitterBuilder& builder) {
    Sum angle = Sum::drawn("bearing", {0, 360});
    if (fan.spacing != 0) angle = {fan.start};
    if (fan.spacing != 0 && wave_size > 1) {
        angle = angle +
                defined_angle("ray", fmt::format("mod(id, {})", wave_size), builder) * fan.spacing;
    }
    if (fan.distance == 0) return angle;
    builder.keep(angle);
    Value& position = builder.emitter.start.position;
    std::string place = fmt::format("{0} * vec2(cos(radians({1})), sin(radians({1})))",
                                    tidy(fan.distance), builder.expression(angle));
    if (position != Start{}.position) {
        builder.define("offset", position);
        place += " + offset";
    }
    position = place;
    return angle;
}

/// The rotation at birth, which is also the way that a particle sets off.
Sum heading_of(const Config& config, EmitterBuilder& builder) {
    Sum heading = config.rotation;
    if (config.fan) heading = heading + fan_angle(*config.fan, config.wave_size, builder);
    if (config.spawn.turns_outward) {
        heading = heading + defined_angle("facing", "degrees(atan(outward.y, outward.x))", builder);
    }
    return heading;
}

void set_rotation(const Config& config, const Sum& heading, EmitterBuilder& builder) {
    Emitter& emitter = builder.emitter;
    if (config.movement.faces_velocity) {
        // The image's right side leads in PixiJS, and its top here.
        emitter.draw.facing = Facing::velocity;
        emitter.start.rotation = 90;
        return;
    }
    emitter.start.rotation =
        builder.value(config.sprite_angle ? Sum{*config.sprite_angle} : heading);
    emitter.start.spin = builder.value(Sum::drawn("turning", config.spin));
    if (config.spin_acceleration == 0) return;
    emitter.over_life.rotation = fmt::format("{} * age * age", tidy(config.spin_acceleration / 2));
}

/// The expression for the distance covered so far: the area under the speed.
std::string distance_at(const Track& speed, EmitterBuilder& builder) {
    builder.keep(speed);
    const auto term = [&](const Sum& value) { return builder.expression(value); };
    std::string distance = fmt::format("{} * age", term(speed.first()));
    const Track simple = speed.simplified();
    if (simple.keys.size() == 1) return distance;

    // Each key changes the speed, or its slope, for the rest of the life.
    Sum slope;
    for (std::size_t i = 0; i < simple.keys.size() && simple.keys[i].time < 1; ++i) {
        const Track::Key& key = simple.keys[i];
        const std::string since =
            key.time <= 0 ? "age" : fmt::format("max(age - {} * life, 0)", tidy(key.time));
        const bool jumps =
            i > 0 && (simple.ease == Ease::step || simple.keys[i - 1].time == key.time);
        if (jumps)
            distance +=
                fmt::format(" + {} * {}", term(key.value - simple.keys[i - 1].value), since);

        Sum next_slope;
        if (simple.ease != Ease::step && i + 1 < simple.keys.size() &&
            simple.keys[i + 1].time > key.time) {
            next_slope =
                (simple.keys[i + 1].value - key.value) * (1 / (simple.keys[i + 1].time - key.time));
        }
        if (const Sum bend = (next_slope - slope) * 0.5; !bend.is_zero()) {
            distance += fmt::format(" + {} * pow({}, 2) / max(life, 1e-6)", term(bend), since);
        }
        slope = next_slope;
    }
    return distance;
}

void follow_path(const Movement& movement, const Sum& heading, double scale,
                 EmitterBuilder& builder) {
    builder.keep(heading);
    const std::string angle = fmt::format("radians({})", builder.expression(heading));
    builder.define("forward", fmt::format("vec2(cos({0}), sin({0}))", angle));
    // PixiJS's +y is a quarter turn clockwise from its +x.
    builder.define("sideways", "vec2(forward.y, -forward.x)");

    const std::string along =
        fmt::format("({})", distance_at(movement.speed * (1 / scale), builder));
    std::string across;
    for (const char c : movement.path) {
        // Compiling refuses what is too long, however much longer it would grow.
        if (across.size() > limits::expression_bytes) break;
        across += c == path_variable ? along : std::string{c};
    }
    std::string offset = fmt::format("forward * {} + sideways * ({})", along, across);
    if (scale != 1) offset = fmt::format("{} * ({})", tidy(scale), offset);
    builder.emitter.update.push_back({"path", {{"offset", offset}}});
}

} // namespace

void set_motion(const Config& config, EmitterBuilder& builder) {
    const Movement& movement = config.movement;
    const Sum heading = heading_of(config, builder);
    const bool sprite_has_heading = !config.sprite_angle && !movement.faces_velocity;
    if (sprite_has_heading && !movement.speed.is_zero()) builder.keep(heading);

    if (!movement.path.empty()) {
        follow_path(movement, heading, config.units_per_pixel, builder);
    } else if (movement.speed.is_steady()) {
        builder.launch(movement.speed.first(), heading);
    } else {
        builder.steer(movement.speed, Track::steady(heading));
    }
    set_rotation(config, heading, builder);

    std::vector<Module>& update = builder.emitter.update;
    if (const auto [x, y] = movement.acceleration; x != 0 || y != 0) {
        update.push_back({"gravity", {{"acceleration", Value{tidy(x), tidy(y)}}}});
    }
    if (movement.max_speed > 0)
        update.push_back({"speed_limit", {{"max", tidy(movement.max_speed)}}});
}

} // namespace motes::detail::pixi
