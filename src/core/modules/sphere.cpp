#include "core/modules/placing.hpp"
#include "core/modules/spacing.hpp"

namespace motes::detail::sphere_shape {
namespace {

constexpr Field radius{
    .name = "radius", .initial = {1}, .min = 0, .unit = "units", .help = "The sphere's radius."};
constexpr Field surface{.name = "surface", .type = FieldType::flag, .help = "Only the surface."};
constexpr std::array table{
    &radius,         &surface,         &spacing::thickness, &spacing::arc,   &spacing::arc_start,
    &spacing::order, &spacing::places, &spacing::speed,     &placing::scale, &placing::rotation};

Real choose_radius(const Settings& settings) {
    const Real shell = spacing::shell(settings, surface);
    if (!shell.is(1)) return spacing::radius_in(shell, settings.flat() ? 2 : 3, settings.draw(2));
    // The largest of n draws falls below r with probability r^n, as a point in an n-ball does.
    const Real share = max(settings.draw(2), settings.draw(3));
    return settings.flat() ? share : max(share, settings.draw(4));
}

Vector choose_direction(const Settings& settings) {
    if (!spacing::is_arranged(settings)) return any_direction(settings);
    const Vector bearing = spacing::bearing(settings);
    return settings.flat() ? bearing : raised(bearing, multiply_add(settings.draw(1), 2.0F, -1.0F));
}

ShapePoint sample(const Settings& settings) {
    const Real share = choose_radius(settings);
    const Vector outward = choose_direction(settings);
    return {outward * (settings.number(radius) * share), outward};
}

} // namespace

extern const ShapeType type{
    {"sphere", "A ball; in 2D, a disc. Outward is from its middle, and its arc goes round y.",
     table},
    sample};

} // namespace motes::detail::sphere_shape
