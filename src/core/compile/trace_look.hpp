#pragma once

#include "core/compile/trace_velocity.hpp"
#include "core/effect/draw_sections.hpp"

namespace motes::detail {

/// A particle as it is drawn, in world space.
struct Look {
    Vector position{};
    Real size{};   ///< Before `over_life`.
    Real growth{}; ///< Multiplies it.
    Real rotation{};
    Real roll{}; ///< What its instance adds to that in the picture of a 2D effect.
    Parts color{};
    Parts tint{};                           ///< All that multiplies its attribute `color`.
    Vector instance_tint{1.0F, 1.0F, 1.0F}; ///< The host's part in that, and a spawned effect's.
};

/// Traces what the records of every layout are made from, at the end of the span.
class RenderAttributes {
public:
    /// A particle with no `life_left` has no size.
    RenderAttributes(Trace& trace, const ParticleState& particle, Real life_left = 1.0F,
                     Section section = Section::draw);

    [[nodiscard]] Trace& trace() const { return trace_; }
    [[nodiscard]] const ParticleState& particle() const { return particle_; }
    [[nodiscard]] const Draw& draw() const { return draw_of(trace_.source().emitter, section_); }
    [[nodiscard]] Section which() const { return section_; }
    [[nodiscard]] std::string_view section() const { return name_of(section_); }
    [[nodiscard]] const Look& look() const { return look_; }
    [[nodiscard]] ParticleScope& scope() { return scope_; }

    void move_to(const Vector& position) { look_.position = position; }

    /// A field of the `draw` section.
    [[nodiscard]] Parts parts(const Field& field, const Value& value);
    [[nodiscard]] Real number(const Field& field, const Value& value) {
        return parts(field, value).at[0];
    }

    [[nodiscard]] Real additive();

    /// In seconds.
    [[nodiscard]] Real age();

    /// Its size after `over_life`, in world units even if it is given in pixels, and within its
    /// limits on screen.
    [[nodiscard]] Real world_size();

    /// From its emitter's space to the world.
    [[nodiscard]] Frame space();

    /// The rotation that `axis` is given in.
    [[nodiscard]] Quaternion bearing();

    /// The unit `axis`, before that.
    [[nodiscard]] Vector axis();

    /// The rectangle of the texture, after `scroll` and `tiles`.
    [[nodiscard]] std::array<Real, 4> scrolled();

private:
    Trace& trace_;
    const ParticleState& particle_;
    Section section_;
    MotionScope scope_;
    Look look_;
};

/// A straight colour as a record holds it, before it is made half floats.
[[nodiscard]] std::array<Real, 4> blendable(std::array<Real, 4> color, Real additive,
                                            const Blend& blend);

} // namespace motes::detail
