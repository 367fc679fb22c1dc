#include "files/import/pixi/config.hpp"

#include "core/effect/suggest.hpp"
#include "core/effect/utf8.hpp"
#include "files/import/text.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::detail::pixi {
namespace {

double positive_or(const Json& json, double fallback) {
    return json.number() > 0 ? json.number() : fallback;
}

/// Gives the list, and warns if one of its numbers is out of bounds.
ValueList warn_outside(ValueList list, double min, double max, const Json& json,
                       const char* message) {
    const Track numbers = list.times({1});
    if (numbers.low() < min - 1e-6 || numbers.high() > max + 1e-6) json.warn(message);
    return list;
}

} // namespace

Config read_config(const Json& root) {
    Config config{.units_per_pixel = root.file().scale};
    const Json life = root.required("lifetime");
    config.life = {life.required("min").number(), life.required("max").number()};
    config.frequency = positive_or(root["frequency"], 1);
    config.wave_size = std::ceil(positive_or(root["particlesPerWave"], 1));
    config.spawn_chance = std::min(positive_or(root["spawnChance"], 1), 1.0);
    config.emitter_life = root["emitterLifetime"].number();
    config.max_particles =
        static_cast<std::uint32_t>(std::ceil(positive_or(root["maxParticles"], 1000)));
    config.position = read_point(root["pos"]);
    config.add_at_back = root["addAtBack"].flag();
    config.ease = read_ease(root["ease"]);
    if (!root["emit"].flag(true))
        root["emit"].warn("'emit' is ignored: an effect emits when it is played");
    if (root["autoUpdate"].flag()) {
        root["autoUpdate"].warn("'autoUpdate' is ignored: the game advances the world");
    }

    const Json behaviors = root["behaviors"];
    const bool mixed = behaviors && behaviors.items().empty() && has_legacy_keys(root);
    if (mixed) behaviors.warn("'behaviors' is empty, so the config plays by its legacy keys");
    if (behaviors && !mixed) {
        read_behaviors(behaviors, config);
    } else {
        read_legacy(root, config);
    }
    if (config.fan && config.fan->spacing != 0 && config.spawn_chance < 1 && config.wave_size > 1) {
        root["spawnChance"].warn("a try that fails leaves a gap in the burst; PixiJS closes it up");
    }
    if (config.emitter_life > 0 && config.emitter_life <= config.frequency) {
        root["emitterLifetime"].warn("'emitterLifetime' is not above 'frequency', so nothing is "
                                     "emitted, as in PixiJS");
    }
    return config;
}

Point read_point(const Json& json) {
    return {json["x"].length(), -json["y"].length()};
}

Spawn read_rect(const Json& json) {
    const Point corner = read_point(json);
    const Point size{json["w"].length(), json["h"].length()};
    return {.kind = Spawn::Kind::rect,
            .middle = {corner.x + size.x / 2, corner.y - size.y / 2},
            .size = {std::abs(size.x), std::abs(size.y)}};
}

Spawn read_chains(const Json& json) {
    std::vector<Json> lists = json.items();
    if (lists.empty() || !lists[0].is(Node::Type::list)) lists = {json};
    Spawn spawn{.kind = Spawn::Kind::chains};
    std::size_t points = 0;
    for (const Json& list : lists) {
        std::vector<Point>& chain = spawn.chains.emplace_back();
        for (const Json& point : list.items()) chain.push_back(read_point(point));
        points += chain.size();
    }
    if (points > limits::keys) {
        json.fail(fmt::format("the chains have more than the limit of {} points", limits::keys));
    }
    return spawn;
}

Blend read_blend(const Json& json) {
    const std::string name = lower_case(trimmed(json.text()));
    if (name == "add") return blend::add;
    if (name == "multiply") return blend::multiply;
    if (name == "screen") return blend::screen;
    if (!name.empty() && name != "normal") {
        json.warn(fmt::format("the blend mode {} is drawn as 'normal'; the others are 'add', "
                              "'multiply' and 'screen'",
                              quote(json.text())));
    }
    return blend::alpha;
}

ValueList read_alpha(const Json& json, const Easing& ease) {
    return warn_outside(read_numbers(json, ease), 0, 1, json,
                        "the alpha leaves 0 to 1; it is clamped at its keys, and not between them");
}

ValueList read_scale(const Json& json, const Easing& ease) {
    return warn_outside(read_numbers(json, ease), 0, largest_number, json,
                        "a negative scale is read as 0; the image is not mirrored");
}

MinMax read_angles(const Json& min, const Json& max) {
    return {-min.number(), -max.number()};
}

MinMax read_headings(const Json& min, const Json& max) {
    const MinMax angles = read_angles(min, max);
    const double turns = 360 * std::floor((angles.min + angles.max) / 2 / 360);
    return {angles.min - turns, angles.max - turns};
}

Track read_speed(const Json& json, const Json& least_factor, const Easing& ease) {
    const Sum factor = Sum::drawn("pace", {least_factor.number(1), 1});
    return read_numbers(json, ease).times(factor * json.file().scale);
}

Track until_stopped(const Track& speed, const Json& json) {
    if (speed.is_steady()) return speed;
    Track left{{}, speed.ease};
    for (std::size_t i = 0; i < speed.keys.size(); ++i) {
        const Track::Key& key = speed.keys[i];
        const bool rests = i == 0 || speed.ease == Ease::step || speed.keys[i - 1].value.is_zero();
        if (key.value.mean() > 0 || (key.value.is_zero() && !rests)) {
            left.keys.push_back(key);
            continue;
        }
        double time = key.time;
        if (i > 0 && speed.ease != Ease::step && !key.value.is_zero()) {
            const Track::Key& last = speed.keys[i - 1];
            time = std::lerp(last.time, time, last.value.mean() / (last.value - key.value).mean());
        }
        left.keys.push_back({time, {}});
        if (!std::all_of(speed.keys.begin() + static_cast<std::ptrdiff_t>(i), speed.keys.end(),
                         [](const Track::Key& later) { return later.value.is_zero(); })) {
            json.warn("particles stop for good where the speed is 0 or less; in PixiJS they stop "
                      "at 0, and shake on the spot below it");
        }
        break;
    }
    return left;
}

} // namespace motes::detail::pixi
