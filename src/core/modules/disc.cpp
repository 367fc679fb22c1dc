#include "core/modules/placing.hpp"
#include "core/modules/spacing.hpp"

namespace motes::detail::disc_shape {
namespace {

constexpr Field radius{
    .name = "radius", .initial = {1}, .min = 0, .unit = "units", .help = "The disc's radius."};
constexpr Field surface{.name = "surface", .type = FieldType::flag, .help = "Only the outline."};
constexpr std::array table{
    &radius,         &surface,         &spacing::thickness, &spacing::arc,   &spacing::arc_start,
    &spacing::order, &spacing::places, &spacing::speed,     &placing::scale, &placing::rotation};

ShapePoint sample(const Settings& settings) {
    const Vector outward = spacing::bearing(settings);
    const Real share = spacing::radius_in(spacing::shell(settings, surface), 2, settings.draw(1));
    return {outward * (settings.number(radius) * share), outward};
}

} // namespace

extern const ShapeType type{
    {"disc", "A disc in x–z; in 2D, in x–y. Outward is from its middle, in its plane.", table},
    sample};

} // namespace motes::detail::disc_shape
