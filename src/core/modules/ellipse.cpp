#include "core/modules/placing.hpp"
#include "core/modules/spacing.hpp"

namespace motes::detail::ellipse_shape {
namespace {

constexpr Field width{
    .name = "width", .initial = {2}, .min = 0, .unit = "units", .help = "The full width, along x."};
constexpr Field height{.name = "height",
                       .initial = {1},
                       .min = 0,
                       .unit = "units",
                       .help = "The full width along the other axis."};
constexpr Field from{.name = "from",
                     .unit = "degrees",
                     .help = "Where the arc starts, from +x toward the other axis."};
constexpr Field to{.name = "to", .initial = {360}, .unit = "degrees", .help = "Where it ends."};
constexpr Field surface{.name = "surface",
                        .type = FieldType::flag,
                        .help = "Only the outline, evenly by angle and not by length."};
constexpr std::array table{&width,
                           &height,
                           &from,
                           &to,
                           &surface,
                           &spacing::thickness,
                           &spacing::order,
                           &spacing::places,
                           &spacing::speed,
                           &placing::scale,
                           &placing::rotation};

ShapePoint sample(const Settings& settings) {
    const Real first = settings.number(from);
    const Real last = settings.number(to);
    const Real is_closed = if_less(abs(last - first), 360.0F, 0.0F, 1.0F);
    const Real angle = mix(first, last, spacing::along(settings, is_closed));
    const SinCos turn = sin_cos(angle * radians_per_degree);
    const Real reach =
        spacing::radius_in(spacing::shell(settings, surface), 2, settings.draw(1)) * 0.5F;
    const auto in_plane = [&](Real x, Real other) {
        return settings.flat() ? Vector{x, other, 0.0F} : Vector{x, 0.0F, other};
    };
    return {in_plane(turn.cos * settings.number(width), turn.sin * settings.number(height)) * reach,
            in_plane(turn.cos, turn.sin)};
}

} // namespace

extern const ShapeType type{
    {"ellipse",
     "A disc, or a slice of one, stretched to a width and a height: in x–z; in 2D, in x–y. Angles "
     "and outward are those of the disc.",
     table},
    sample};

} // namespace motes::detail::ellipse_shape
