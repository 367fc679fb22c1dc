#pragma once

#include "files/import/convert/track.hpp"
#include "files/import/pixi/json.hpp"
#include "files/import/pixi/value_list.hpp"

#include <motes/effect.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace motes::detail::pixi {

struct Point {
    double x = 0;
    double y = 0;

    bool operator==(const Point&) const = default;
};

/// Where particles are born.
struct Spawn {
    enum class Kind : std::uint8_t { point, rect, torus, chains };

    Kind kind = Kind::point;
    Point middle{};
    Point size{};
    MinMax radius{};
    bool turns_outward = false;
    std::vector<std::vector<Point>> chains{};
};

/// Turns each particle of a wave further than the last.
struct Fan {
    double start = 0;
    double spacing = 0; ///< With 0, each is turned at random.
    double distance = 0;
};

struct Movement {
    Track speed{};
    Point acceleration{};
    double max_speed = 0;
    bool faces_velocity = false;
    std::string path{}; ///< As `read_path` gives it.
};

/// Images that are shown one after another.
struct Animation {
    struct Run {
        Json name;
        double frames = 1;
    };

    std::vector<Run> runs{};
    double rate = 60; ///< If negative, it fits the life.
    bool loop = false;
};

/// What a config of either form says, in world units, seconds and degrees, with +y up and angles
/// anticlockwise.
struct Config {
    double units_per_pixel = 1;
    MinMax life{};
    double frequency = 1; ///< Seconds between waves.
    double wave_size = 1;
    double spawn_chance = 1;
    double emitter_life = 0; ///< Endless if not positive.
    std::uint32_t max_particles = 0;
    Point position{};
    Easing ease{};

    Spawn spawn{};
    std::optional<Fan> fan{};
    Movement movement{};
    Sum rotation{}; ///< At birth, which is also the heading.
    MinMax spin{};
    double spin_acceleration = 0;
    std::optional<double> sprite_angle{}; ///< Replaces the rotation, but not the heading.

    ValueList alpha = ValueList::constant({1});
    ValueList color = ValueList::constant({1, 1, 1});
    ValueList scale = ValueList::constant({1});
    MinMax scale_factor{1, 1};
    Blend blend = blend::alpha;
    bool add_at_back = false;
    std::vector<Json> textures{}; ///< Their names.
    bool textures_in_turn = false;
    std::vector<Animation> animations{};
};

[[nodiscard]] Config read_config(const Json& root);

/// The two forms, for `read_config`.
void read_behaviors(const Json& behaviors, Config& config);
void read_legacy(const Json& root, Config& config);

// What both forms hold.

[[nodiscard]] Point read_point(const Json& json);
[[nodiscard]] Spawn read_rect(const Json& json);
[[nodiscard]] Spawn read_chains(const Json& json);
[[nodiscard]] Blend read_blend(const Json& json);
[[nodiscard]] ValueList read_alpha(const Json& json, const Easing& ease);
[[nodiscard]] ValueList read_scale(const Json& json, const Easing& ease);

/// Two angles, which PixiJS measures clockwise.
[[nodiscard]] MinMax read_angles(const Json& min, const Json& max);

/// Likewise, less the whole turns that keep them from the usual 0 to 360.
[[nodiscard]] MinMax read_headings(const Json& min, const Json& max);

/// A list of speeds, times a draw between `least_factor` and 1.
[[nodiscard]] Track read_speed(const Json& json, const Json& least_factor, const Easing& ease);

/// Off a path, PixiJS takes the heading from the last velocity, and loses it at a speed of 0.
/// Returns the speed that is left, and warns at `json` if that is another.
[[nodiscard]] Track until_stopped(const Track& speed, const Json& json);

/// True if the config has a setting that only `read_legacy` reads.
[[nodiscard]] bool has_legacy_keys(const Json& root);

} // namespace motes::detail::pixi
