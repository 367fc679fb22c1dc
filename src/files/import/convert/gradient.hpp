#pragma once

#include "files/import/convert/values.hpp"

#include <array>
#include <string>
#include <vector>

namespace motes::detail {

/// Colours at times.
struct Gradient {
    struct Key {
        double time = 0;
        Color color{};
    };

    std::vector<Key> keys = std::vector<Key>(1); ///< At least one, in order of time.
    Ease ease = Ease::linear;                    ///< Or `Ease::step`.

    [[nodiscard]] Color at(double time) const;
    [[nodiscard]] Gradient times(Color tint) const;
    [[nodiscard]] bool is_flat() const;
    /// A linear one, without the keys that it passes within this share of its greatest change.
    [[nodiscard]] Gradient simplified(double share) const;
    /// A colour, or a curve with only the keys that it needs.
    [[nodiscard]] Value to_value(std::string over = {}) const;
};

[[nodiscard]] Color tinted(Color color, Color tint);

/// To 8 bits a channel, so that it is written as "#rrggbbaa", unless it is brighter than white or
/// rounding would change a faint channel much. No channel is negative.
[[nodiscard]] Value color_value(Color color);

/// The opaque colour of 8 bits a channel that is nearest, so that it is written as "#rrggbb".
[[nodiscard]] Value color_of(const std::array<double, 3>& channels);

} // namespace motes::detail
