#include "core/modules/placing.hpp"
#include "core/modules/spacing.hpp"

namespace motes::detail::torus_shape {
namespace {

constexpr Field radius{.name = "radius",
                       .initial = {1},
                       .min = 0,
                       .unit = "units",
                       .help = "To the middle of the tube."};
constexpr Field tube_radius{.name = "tube_radius",
                            .initial = {0.25F},
                            .min = 0,
                            .unit = "units",
                            .help = "The tube's radius, which is clamped to `radius`."};
constexpr Field surface{.name = "surface", .type = FieldType::flag, .help = "Only the surface."};
constexpr std::array table{
    &radius,         &tube_radius,        &surface,          &spacing::thickness,
    &spacing::arc,   &spacing::arc_start, &spacing::order,   &spacing::places,
    &spacing::speed, &placing::scale,     &placing::rotation};

ShapePoint sample(const Settings& settings) {
    const Real middle = settings.number(radius);
    const Real share = spacing::radius_in(spacing::shell(settings, surface),
                                          settings.flat() ? 1 : 2, settings.draw(1));
    const Real reach = min(settings.number(tube_radius), middle) * share;

    // A point of the tube's outer half moves to its mirror image in the inner half as often as
    // their distances from the axis call for, since those are their shares of the volume.
    const SinCos round = sin_cos(settings.flat() ? Real(0) : (settings.draw(2) - 0.5F) * pi);
    const Real side = if_less(settings.draw(3) * (middle * 2.0F),
                              multiply_add(reach, round.cos, middle), round.cos, -round.cos);

    const Vector bearing = spacing::bearing(settings);
    const Vector outward = multiply_add(bearing, side, {0.0F, round.sin, 0.0F});
    return {multiply_add(outward, reach, bearing * middle), outward};
}

} // namespace

extern const ShapeType type{{"torus",
                             "A round tube along a circle in x–z; in 2D, a band in x–y. Outward is "
                             "from the middle of the tube.",
                             table},
                            sample};

} // namespace motes::detail::torus_shape
