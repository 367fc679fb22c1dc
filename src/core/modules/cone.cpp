#include "core/modules/placing.hpp"
#include "core/modules/spacing.hpp"

namespace motes::detail::cone_shape {
namespace {

constexpr Field radius{.name = "radius",
                       .min = 0,
                       .unit = "units",
                       .help = "The radius of the base, which is at the origin."};
constexpr Field angle{.name = "angle",
                      .initial = {25},
                      .min = 0,
                      .max = 89,
                      .unit = "degrees",
                      .help = "Between the axis and the side."};
constexpr Field height{.name = "height",
                       .min = 0,
                       .unit = "units",
                       .help = "Along the axis. With 0, particles are born on the base."};
constexpr Field surface{.name = "surface", .type = FieldType::flag, .help = "Only the side."};
constexpr std::array table{&radius,
                           &angle,
                           &height,
                           &surface,
                           &spacing::thickness,
                           &spacing::arc,
                           &spacing::arc_start,
                           &spacing::order,
                           &spacing::places,
                           &spacing::speed,
                           &placing::scale,
                           &placing::rotation};

/// A share of the height, chosen with a weight that is the radius there to the power `order`. The
/// forms hold for a cylinder too, where the plain ones divide 0 by 0.
Real choose_level(Real base, Real top, int order, Real draw) {
    if (order == 0) return draw;
    if (order == 1) {
        const Real there = sqrt(mix(base * base, top * top, draw));
        return if_less(0.0F, there, draw * (top + base) / (there + base), draw);
    }
    const Real there = pow(mix(pow(base, 3.0F), pow(top, 3.0F), draw), 1.0F / 3);
    const auto spread = [&](Real r) { return r * r + r * base + base * base; };
    return if_less(0.0F, there, draw * spread(top) / spread(there), draw);
}

/// The point's place across the cone, which is of length 1 at the side.
Vector choose_across(const Settings& settings, Real shell) {
    if (!settings.flat())
        return spacing::bearing(settings) * spacing::radius_in(shell, 2, settings.draw(1));
    const Real x = multiply_add(spacing::along(settings, 0.0F), 2.0F, -1.0F);
    if (shell.is(1)) return {x, 0.0F, 0.0F};
    return {if_less(x, 0.0F, -1.0F, 1.0F) * spacing::radius_in(shell, 1, abs(x)), 0.0F, 0.0F};
}

ShapePoint sample(const Settings& settings) {
    const Real shell = spacing::shell(settings, surface);
    const SinCos opening = sin_cos(settings.number(angle) * radians_per_degree);
    const Real slope = opening.sin / opening.cos;
    const Real base = settings.number(radius);
    const Real tall = settings.number(height);
    const int order = (settings.flat() ? 1 : 2) - (shell.is(0) ? 1 : 0);
    const Real y = tall * choose_level(base, base + tall * slope, order, settings.draw(2));
    const Vector across = choose_across(settings, shell);
    return {multiply_add(across, base + y * slope, {0.0F, y, 0.0F}),
            polar(multiply_add(across, slope, {0.0F, 1.0F, 0.0F})).direction};
}

} // namespace

extern const ShapeType type{
    {"cone",
     "A cone that opens along +y. With `\"direction\": \"outward\"` in `start`, particles fan "
     "out from its tip, as from a nozzle. In 2D it has no arc, and `order` runs across it.",
     table},
    sample};

} // namespace motes::detail::cone_shape
