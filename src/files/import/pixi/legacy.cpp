#include "core/effect/suggest.hpp"
#include "files/import/pixi/config.hpp"
#include "files/import/pixi/path.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace motes::detail::pixi {
namespace {

/// A multiplier lies inside {start, end}, but beside a list.
Json multiplier(const Json& root, const Json& value, std::string_view key) {
    return value.is(Node::Type::object) && !value["list"] ? value[key] : root[key];
}

void read_movement(const Json& root, Config& config) {
    const Json json = root["speed"];
    Movement& movement = config.movement;
    if (json)
        movement.speed =
            read_speed(json, multiplier(root, json, "minimumSpeedMultiplier"), config.ease);
    movement.acceleration = read_point(root["acceleration"]);

    if (movement.acceleration != Point{}) {
        if (!movement.speed.is_steady()) {
            json.warn(
                "only the first speed counts, as in PixiJS, because there is an 'acceleration'");
        }
        if (const Json path = root["extraData"]["path"]) {
            path.warn("'path' is ignored, as in PixiJS, because there is an 'acceleration'");
        }
        movement.speed = Track::steady(movement.speed.first());
        movement.max_speed = root["maxSpeed"].length();
        movement.faces_velocity = !root["noRotation"].flag();
        return;
    }
    if (root["maxSpeed"].number() != 0) {
        root["maxSpeed"].warn(
            "'maxSpeed' is ignored, as in PixiJS, because there is no 'acceleration'");
    }
    if (const Json path = root["extraData"]["path"]) {
        movement.path = read_path(path);
    } else {
        movement.speed = until_stopped(movement.speed, json);
    }
}

void read_rotation(const Json& root, Config& config) {
    const Json start = root["startRotation"];
    const Json spin = root["rotationSpeed"];
    config.rotation = Sum::drawn("angle", read_headings(start["min"], start["max"]));
    config.spin = read_angles(spin["min"], spin["max"]);
    config.spin_acceleration = -root["rotationAcceleration"].number();
    if (root["noRotation"].flag()) config.sprite_angle = 0;
    if (config.movement.faces_velocity &&
        (config.spin != MinMax{} || config.spin_acceleration != 0)) {
        spin.warn("the spin is ignored, as in version 5 of PixiJS's emitter: with an "
                  "'acceleration', particles face the way that they move");
    }
}

void read_spawn(const Json& root, Config& config) {
    const std::string_view type = root["spawnType"].text();
    if (type == "rect") {
        config.spawn = read_rect(root.required("spawnRect"));
    } else if (type == "polygonalChain") {
        config.spawn = read_chains(root.required("spawnPolygon"));
    } else if (type == "circle" || type == "ring") {
        const Json circle = root.required("spawnCircle");
        config.spawn = {
            .kind = Spawn::Kind::torus,
            .middle = read_point(circle),
            .radius = {type == "ring" ? circle["minR"].length() : 0, circle["r"].length()},
            .turns_outward = type == "ring"};
    } else if (type == "burst") {
        config.fan = {-root["angleStart"].number(), -root["particleSpacing"].number()};
    } else if (!type.empty() && type != "point") {
        root["spawnType"].warn(
            fmt::format("the spawn type {} is unknown; it is a point, as in PixiJS", quote(type)));
    }
}

} // namespace

bool has_legacy_keys(const Json& root) {
    constexpr auto keys = std::to_array<std::string_view>(
        {"alpha", "color", "scale", "speed", "acceleration", "startRotation", "rotationSpeed",
         "rotationAcceleration", "noRotation", "blendMode", "spawnType", "extraData"});
    return std::ranges::any_of(keys, [&](std::string_view key) { return bool{root[key]}; });
}

void read_legacy(const Json& root, Config& config) {
    if (const Json alpha = root["alpha"]) config.alpha = read_alpha(alpha, config.ease);
    if (const Json color = root["color"]) config.color = read_colors(color, config.ease);
    if (const Json scale = root["scale"]) {
        config.scale = read_scale(scale, config.ease);
        config.scale_factor = {multiplier(root, scale, "minimumScaleMultiplier").number(1), 1};
    }
    config.blend = read_blend(root["blendMode"]);
    config.textures_in_turn = root["orderedArt"].flag();
    read_movement(root, config);
    read_rotation(root, config);
    read_spawn(root, config);
}

} // namespace motes::detail::pixi
