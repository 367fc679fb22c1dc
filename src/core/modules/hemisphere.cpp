#include "core/modules/placing.hpp"
#include "core/modules/spacing.hpp"

namespace motes::detail::hemisphere_shape {
namespace {

constexpr Field radius{.name = "radius",
                       .initial = {1},
                       .min = 0,
                       .unit = "units",
                       .help = "The radius of the whole sphere."};
constexpr Field surface{
    .name = "surface", .type = FieldType::flag, .help = "Only the curved surface."};
constexpr std::array table{
    &radius,         &surface,         &spacing::thickness, &spacing::arc,   &spacing::arc_start,
    &spacing::order, &spacing::places, &spacing::speed,     &placing::scale, &placing::rotation};

ShapePoint sample(const Settings& settings) {
    const Vector outward = settings.flat() ? spacing::bearing(settings, 0.5F)
                                           : raised(spacing::bearing(settings), settings.draw(1));
    const Real share = spacing::radius_in(spacing::shell(settings, surface),
                                          settings.flat() ? 2 : 3, settings.draw(2));
    return {outward * (settings.number(radius) * share), outward};
}

} // namespace

extern const ShapeType type{
    {"hemisphere",
     "The half of a ball that lies above the origin. Outward is from there, and its arc goes round "
     "y. In 2D it is half a disc, on which the arc's angles count half.",
     table},
    sample};

} // namespace motes::detail::hemisphere_shape
