#pragma once

#include "core/compile/trace_look.hpp"

#include <map>

namespace motes::detail {

/// Finds where what is drawn was one frame ago. The particle goes back along its own motion, and
/// all that places it is computed again from the pose, the parameters and the time of that frame.
class PreviousFrame {
public:
    /// `stepped` is the attributes' particle before `show_live_values`.
    PreviousFrame(RenderAttributes& attributes, const ParticleState& stepped,
                  const Vector& acceleration);

    /// For a point of the world that moves with the particle.
    [[nodiscard]] Vector of_moving(const Vector& point) { return of_placed(point + way_back_); }

    /// For one that does not, such as a place that its trail remembers.
    [[nodiscard]] Vector of_placed(const Vector& point);

private:
    [[nodiscard]] Real of_leaf(const Real& leaf, Operand place);
    [[nodiscard]] Real of(const Real& value);

    Trace& trace_;
    Vector way_back_;
    std::map<std::uint32_t, Real> known_; ///< By node.
};

} // namespace motes::detail
