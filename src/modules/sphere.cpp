#include "modules/shape.hpp"

namespace motes::detail::sphere_shape {
namespace {

constexpr Field radius{
    .name = "radius", .initial = {1}, .min = 0, .unit = "units", .help = "Of the ball."};
constexpr Field surface{.name = "surface", .type = FieldType::flag, .help = "Only the skin."};
constexpr std::array table{&radius, &surface};

ShapePoint sample(const Settings& settings) {
    // The largest of n draws falls below r with probability r^n, as a point in an n-ball does.
    Real share = max(settings.draw(2), settings.draw(3));
    if (!settings.flat()) share = max(share, settings.draw(4));
    if (settings.flag(surface)) share = 1.0F;
    const Vector outward = any_direction(settings);
    return {outward * (settings.number(radius) * share), outward};
}

} // namespace

extern const ShapeType type{{"sphere", "A ball; in 2D, a disc. Outward is from its middle.", table},
                            sample};

} // namespace motes::detail::sphere_shape
