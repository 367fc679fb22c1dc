#pragma once

#include "files/import/convert/track.hpp"

#include <motes/effect.hpp>

#include <limits>
#include <string>

namespace motes::detail {

struct Clamp {
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();
};

/// Writes sums and tracks into an emitter, as the plainest values that mean the same. A draw that
/// is used once becomes a range; one that is used more often becomes an attribute.
class EmitterBuilder {
public:
    Emitter emitter{};
    /// The expression for the share of its life that a particle has lived, if it is not the usual.
    std::string life_share{};

    /// Makes attributes of the draws. Do so first for those that several values use.
    void keep(const Sum& sum);
    void keep(const Track& track);

    /// Adds an attribute.
    void define(std::string name, Value value);

    [[nodiscard]] std::string expression(const Sum& sum) const;
    [[nodiscard]] Value value(const Sum& sum, Clamp bounds = {}) const;

    /// A curve along `over`, or a single value if nothing changes. Each key is kept within bounds.
    [[nodiscard]] Value curve(const Track& track, Clamp bounds = {}, const std::string& over = {});

    /// Likewise, along the particle's life.
    [[nodiscard]] Value over_life(const Track& track, Clamp bounds = {}) {
        return curve(track, bounds, life_share);
    }

    /// Each fills the field of `start` and that of `over_life`. Angles are anticlockwise from +x.
    void set_size(const Track& size);
    void set_color(std::vector<std::pair<float, Value>> keys, Ease ease);
    void set_rotation(const Track& rotation);

    /// Plain fields of `start` for a steady velocity.
    void launch(const Sum& speed, const Sum& angle);

    /// A `steer` module for one that changes. `drift` may be unset.
    void steer(const Track& speed, const Track& angle, const Value& drift = {});

private:
    [[nodiscard]] bool is_kept(const std::string& name) const;
    [[nodiscard]] bool is_plain_range(const Sum& sum) const;
};

/// The vector, or if both parts are 0 the one that `Start` has by default, which is not written.
[[nodiscard]] Value flat_vector(const Value& x, const Value& y);

} // namespace motes::detail
