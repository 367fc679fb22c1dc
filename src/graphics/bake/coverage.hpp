#pragma once

#include "graphics/bake/picture.hpp"

#include <glm/vec2.hpp>

#include <vector>

namespace motes::bake {

/// A part of the picture, in coordinates from -1 to 1 with y up.
struct Region {
    glm::vec2 low{1};
    glm::vec2 high{-1};

    [[nodiscard]] bool is_empty() const { return low.x > high.x; }
    [[nodiscard]] bool touches_edge() const;
    [[nodiscard]] glm::vec2 middle() const { return (low + high) / 2.0F; }

    /// Half of its longer side.
    [[nodiscard]] float reach() const;

    void include(const Region& other);
};

/// The share of a region in which a picture has at least this level, from 0 to 1.
[[nodiscard]] float share_shown(const Picture& picture, const Region& region, float least);

/// Where the frames of a bake show something. They are all of one size, on a clear background.
class Coverage {
public:
    void add(const Picture& picture);

    /// All that shows in any frame.
    [[nodiscard]] const Region& whole() const { return whole_; }

    /// The highest level of any pixel.
    [[nodiscard]] float peak() const { return peak_; }

    /// What draws the eye, without far sparks and faint halos. It is the whole unless that is much
    /// larger.
    [[nodiscard]] Region body() const;

    /// The body, widened until each frame that shows anything shows something in it.
    [[nodiscard]] Region body_in_every_frame() const;

private:
    [[nodiscard]] Region or_whole(const Region& part) const;

    Region whole_;
    Region anchors_;       ///< Holds, of each frame, the bright pixel that is nearest to `center_`.
    glm::dvec2 center_{0}; ///< Of all the weight so far, times that weight.
    double weight_ = 0;
    float peak_ = 0;
    std::vector<double> columns_; ///< The weight of each, from the left.
    std::vector<double> rows_;    ///< From the bottom.
};

} // namespace motes::bake
