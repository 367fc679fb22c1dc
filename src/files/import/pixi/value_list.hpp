#pragma once

#include "files/import/convert/track.hpp"
#include "files/import/pixi/json.hpp"

#include <array>
#include <vector>

namespace motes::detail::pixi {

/// A colour's red, green and blue; or a number, in the first.
using Channels = std::array<double, 3>;

/// Keys over a particle's life, with any ease already applied.
struct ValueList {
    struct Key {
        double time = 0;
        Channels value{};
    };

    std::vector<Key> keys = std::vector<Key>(1); ///< At least one, in order of time.
    bool stepped = false;

    [[nodiscard]] static ValueList constant(Channels value) { return {{{0, value}}}; }

    [[nodiscard]] Channels at(double time) const;

    /// Its numbers, each times the factor.
    [[nodiscard]] Track times(const Sum& factor) const;
};

/// Remaps a particle's share of life. Each segment covers an equal slice, as a quadratic Bézier
/// curve of three values. With none, nothing changes.
using Easing = std::vector<std::array<double, 3>>;

[[nodiscard]] Easing read_ease(const Json& json);

/// "rrggbb" or "aarrggbb", after "#", "0x" or nothing.
[[nodiscard]] Channels read_color(const Json& json);

/// Each reads {list: […]} or {start, end}, and applies `ease` and then the list's own. An eased
/// list gets as many keys as keep it within 0.5% of its range.
[[nodiscard]] ValueList read_numbers(const Json& json, const Easing& ease);
[[nodiscard]] ValueList read_colors(const Json& json, const Easing& ease);

} // namespace motes::detail::pixi
