#pragma once

#include "files/import/convert/track.hpp"
#include "files/import/gdx/sections.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace motes::detail::gdx {

/// A section whose value is low + span × curve(t). One that is not active is 0.
struct Scaled {
    SourcePlace place{};
    std::string_view title{};
    bool active = false;
    MinMax low{};
    MinMax high{};
    bool relative = false;    ///< The span is `high`, and not `high` - `low`.
    bool independent = false; ///< Drawn for each particle, and not for each cycle.
    Track curve{};

    /// Its draws are called NAME_low and NAME_high.
    [[nodiscard]] Track track(const std::string& name) const;

    /// libGDX updates only what has several keys, even if they are equal.
    [[nodiscard]] bool has_several_keys() const { return curve.keys.size() > 1; }
};

enum class SpawnShape : std::uint8_t { point, line, square, ellipse };
enum class Side : std::uint8_t { both, top, bottom };
enum class SpriteMode : std::uint8_t { single, random, animated };

struct TintKey {
    double time = 0;
    std::array<double, 3> color{};
};

/// What a file says of one emitter, in world units, milliseconds and degrees.
struct Settings {
    MinMax delay{};
    MinMax duration{};
    std::uint32_t min_count = 0;
    std::uint32_t max_count = 0;
    Scaled emission{};
    Scaled life{};
    Scaled life_offset{};

    MinMax x_offset{};
    MinMax y_offset{};
    SpawnShape shape = SpawnShape::point;
    bool edges = false;
    Side side = Side::both;
    Scaled spawn_width{};
    Scaled spawn_height{};

    Scaled x_scale{};
    Scaled y_scale{};
    Scaled velocity{};
    Scaled angle{};
    Scaled rotation{};
    Scaled wind{};
    Scaled gravity{};
    std::vector<TintKey> tint{}; ///< At least one.
    Scaled transparency{};

    bool attached = false;
    bool continuous = false;
    bool aligned = false;
    bool additive = false;
    bool premultiplied = false;
    SpriteMode sprite_mode = SpriteMode::single;
    std::vector<Line> images{};

    SourcePlace duration_place{};
    SourcePlace count_place{};
    SourcePlace options_place{};
    SourcePlace images_place{};
};

/// Warns of each section and key that it does not know.
Result<Settings> read_settings(const EmitterText& text, SourceFile& file);

} // namespace motes::detail::gdx
