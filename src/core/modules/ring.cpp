#include "core/modules/placing.hpp"
#include "core/modules/spacing.hpp"

namespace motes::detail::ring_shape {
namespace {

constexpr Field radius{.name = "radius",
                       .initial = {1},
                       .min = 0,
                       .unit = "units",
                       .help = "To the middle of the band."};
constexpr Field width{
    .name = "width", .min = 0, .unit = "units", .help = "The band's width, from edge to edge."};
constexpr std::array table{
    &radius,          &width,          &spacing::arc,   &spacing::arc_start, &spacing::order,
    &spacing::places, &spacing::speed, &placing::scale, &placing::rotation};

ShapePoint sample(const Settings& settings) {
    const Real middle = settings.number(radius);
    const Real half = settings.number(width) * 0.5F;
    const Real inner = max(middle - half, 0.0F);
    const Real outer = middle + half;
    const Real distance = sqrt(mix(inner * inner, outer * outer, settings.draw(1)));
    const Vector outward = spacing::bearing(settings);
    return {outward * (half.is(0) ? middle : distance), outward};
}

} // namespace

extern const ShapeType type{
    {"ring", "A flat band in x–z; in 2D, in x–y. Outward is from its middle, in its plane.", table},
    sample};

} // namespace motes::detail::ring_shape
