#pragma once

#include <motes/bodies.hpp>

#include <cstdint>

namespace motes::detail {

/// A world's bodies. Like an instance, each has a pose at the last step, one at the end of the last
/// frame, and one that the host gave it for the end of the next.
class BodySet {
public:
    /// The public face.
    [[nodiscard]] Bodies& bodies() { return bodies_; }

    /// Makes this share of each body's way in the coming frame a jump.
    void skip(double share);

    /// Sets the motion that sweeps see: from the last step, to this share of the frame's way.
    /// Between frames, 0 is the present.
    void begin_span(double share);

    /// Makes the span's end the last step. Until the next span, the bodies stand still there.
    void finish_step();

    void finish_frame();

    /// Whether every pose stays finite if the origin is shifted.
    [[nodiscard]] bool can_shift(Vec3 offset) const;
    void shift(Vec3 offset);

    /// Joins the bodies' state at the last step to a hash. With no bodies, that is left as it is.
    [[nodiscard]] std::uint64_t hash(std::uint64_t hash) const;

private:
    Bodies bodies_{*this};
};

} // namespace motes::detail
