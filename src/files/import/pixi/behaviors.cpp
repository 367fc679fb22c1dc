#include "core/effect/suggest.hpp"
#include "files/import/pixi/config.hpp"
#include "files/import/pixi/path.hpp"
#include "files/import/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace motes::detail::pixi {
namespace {

MinMax read_range(const Json& min, const Json& max) {
    return {min.number(), max.number()};
}

Track steady_speed(const Json& min, const Json& max) {
    return Track::steady(Sum::drawn("first_speed", {min.length(), max.length()}));
}

void add_rotation(MinMax angles, Config& config) {
    const std::size_t earlier = config.rotation.terms.size();
    const std::string name = earlier == 0 ? "angle" : fmt::format("angle_{}", earlier + 1);
    config.rotation = config.rotation + Sum::drawn(name, angles);
}

void read_scale_list(const Json& json, Config& config) {
    config.scale = read_scale(json.required("scale"), config.ease);
    config.scale_factor = {json["minMult"].number(1), 1};
}

void read_scale_range(const Json& json, Config& config) {
    config.scale = ValueList::constant({1});
    config.scale_factor = read_range(json.required("min"), json.required("max"));
    if (std::min(config.scale_factor.min, config.scale_factor.max) < 0) {
        json.warn("a negative scale is read as 0; the image is not mirrored");
    }
}

void read_speed_list(const Json& json, Config& config) {
    const Json speed = json.required("speed");
    config.movement = {until_stopped(read_speed(speed, json["minMult"], config.ease), speed)};
}

void read_acceleration(const Json& json, Config& config) {
    config.movement = {.speed = steady_speed(json["minStart"], json["maxStart"]),
                       .acceleration = read_point(json["accel"]),
                       .max_speed = json["maxSpeed"].length(),
                       .faces_velocity = json["rotate"].flag()};
}

void read_move_path(const Json& json, Config& config) {
    config.movement = {.speed = read_speed(json.required("speed"), json["minMult"], config.ease),
                       .path = read_path(json["path"])};
}

void read_spin(const Json& json, Config& config) {
    add_rotation(read_headings(json["minStart"], json["maxStart"]), config);
    config.spin = read_angles(json["minSpeed"], json["maxSpeed"]);
    config.spin_acceleration = -json["accel"].number();
}

void use_textures(std::vector<Json> names, bool in_turn, Config& config) {
    config.textures = std::move(names);
    config.textures_in_turn = in_turn;
    config.animations.clear();
}

Animation read_animation(const Json& json) {
    Animation animation{.loop = json["loop"].flag()};
    // Legacy art has this word for a negative rate.
    const Json rate = json["framerate"];
    const bool matches_life = rate.is(Node::Type::string) && rate.text() == "matchLife";
    if (matches_life || rate.number() != 0) animation.rate = matches_life ? -1 : rate.number();
    for (const Json& entry : json.required("textures").items()) {
        if (!entry.is(Node::Type::object)) {
            animation.runs.push_back({entry});
        } else {
            animation.runs.push_back(
                {entry.required("texture"), std::max(std::ceil(entry["count"].number()), 1.0)});
        }
    }
    if (animation.runs.empty()) json.fail("an animation needs at least one texture");
    return animation;
}

void use_animations(const std::vector<Json>& list, Config& config) {
    config.textures.clear();
    config.animations.resize(list.size());
    std::ranges::transform(list, config.animations.begin(), read_animation);
}

void read_shape(const Json& json, Config& config) {
    constexpr auto types =
        std::to_array<std::string_view>({"rect", "torus", "circle", "polygonalChain"});
    const std::string_view type = json.required("type").text();
    const Json data = json.required("data");
    if (type == "rect") {
        config.spawn = read_rect(data);
    } else if (type == "polygonalChain") {
        config.spawn = read_chains(data);
    } else if (type == "torus" || type == "circle") {
        config.spawn = {.kind = Spawn::Kind::torus,
                        .middle = read_point(data),
                        .radius = {data["innerRadius"].length(), data["radius"].length()},
                        .turns_outward = data["affectRotation"].flag()};
    } else {
        json["type"].fail(unknown_name("shape", type, types));
    }
}

struct Behavior {
    std::string_view type;
    std::string_view sets; ///< Of two that set the same, the later counts.
    void (*read)(const Json& json, Config& config);
};

// clang-format off
constexpr auto known_behaviors = std::to_array<Behavior>({
    {"alpha", "alpha", [](const Json& j, Config& c) {
        c.alpha = read_alpha(j.required("alpha"), c.ease); }},
    {"alphaStatic", "alpha", [](const Json& j, Config& c) {
        c.alpha = read_alpha(j.required("alpha"), {}); }},
    {"color", "colour", [](const Json& j, Config& c) {
        c.color = read_colors(j.required("color"), c.ease); }},
    {"colorStatic", "colour", [](const Json& j, Config& c) {
        c.color = read_colors(j.required("color"), {}); }},
    {"scale", "scale", read_scale_list},
    {"scaleStatic", "scale", read_scale_range},
    {"moveSpeed", "movement", read_speed_list},
    {"moveSpeedStatic", "movement", [](const Json& j, Config& c) {
        c.movement = {steady_speed(j.required("min"), j.required("max"))}; }},
    {"moveAcceleration", "movement", read_acceleration},
    {"movePath", "movement", read_move_path},
    {"rotation", "spin", read_spin},
    {"rotationStatic", {}, [](const Json& j, Config& c) {
        add_rotation(read_headings(j["min"], j["max"]), c); }},
    {"noRotation", "sprite's angle", [](const Json& j, Config& c) {
        c.sprite_angle = -j["rotation"].number(); }},
    {"blendMode", "blend", [](const Json& j, Config& c) {
        c.blend = read_blend(j["blendMode"]); }},
    {"textureSingle", "texture", [](const Json& j, Config& c) {
        use_textures({j.required("texture")}, false, c); }},
    {"textureRandom", "texture", [](const Json& j, Config& c) {
        use_textures(j.required("textures").items(), false, c); }},
    {"textureOrdered", "texture", [](const Json& j, Config& c) {
        use_textures(j.required("textures").items(), true, c); }},
    {"animatedSingle", "texture", [](const Json& j, Config& c) {
        use_animations({j.required("anim")}, c); }},
    {"animatedRandom", "texture", [](const Json& j, Config& c) {
        use_animations(j.required("anims").items(), c); }},
    {"spawnPoint", {}, [](const Json& /*json*/, Config& /*config*/) {}},
    {"spawnBurst", "burst", [](const Json& j, Config& c) {
        c.fan = {-j["start"].number(), -j["spacing"].number(), j["distance"].length()}; }},
    {"spawnShape", "shape", read_shape},
});
// clang-format on

void warn_of_unknown(const Json& type) {
    std::array<std::string_view, known_behaviors.size()> types;
    std::ranges::transform(known_behaviors, types.begin(), &Behavior::type);
    type.warn(fmt::format("the behaviour {} is unknown, and is ignored{}", quote(type.text()),
                          did_you_mean(nearest_name(type.text(), types))));
}

} // namespace

void read_behaviors(const Json& behaviors, Config& config) {
    std::set<std::string_view> set_already;
    for (const Json& entry : behaviors.items()) {
        const Json type = entry.required("type");
        const Json settings = entry["config"];
        const auto behavior = std::ranges::find(known_behaviors, type.text(), &Behavior::type);
        if (behavior == known_behaviors.end()) {
            warn_of_unknown(type);
            continue;
        }
        if (!behavior->sets.empty() && !set_already.insert(behavior->sets).second) {
            type.warn(
                fmt::format("this behaviour replaces the {} of an earlier one", behavior->sets));
        }
        behavior->read(settings, config);
    }
}

} // namespace motes::detail::pixi
