#include "core/modules/placing.hpp"
#include "core/modules/spacing.hpp"

namespace motes::detail::box_shape {
namespace {

constexpr Field size{.name = "size",
                     .type = FieldType::vector,
                     .initial = {1, 1, 1},
                     .min = 0,
                     .unit = "units",
                     .help = "The full width along each axis."};
constexpr Field surface{
    .name = "surface", .type = FieldType::flag, .help = "Only the faces; in 2D, the outline."};
constexpr std::array table{&size, &surface, &spacing::thickness, &placing::scale,
                           &placing::rotation};

/// The normal of a face that is chosen by its area.
Vector choose_face(const Vector& extent, const Settings& settings) {
    const Real depth = settings.flat() ? Real(1) : extent.z;
    const Real up_to_x = extent.y * depth;
    const Real up_to_y = up_to_x + extent.x * depth;
    const Real all = settings.flat() ? up_to_y : up_to_y + extent.x * extent.y;
    const Real pick = settings.draw(3) * all;
    const Real side = if_less(settings.draw(4), 0.5F, -1.0F, 1.0F);
    const Vector not_z = if_less(pick, up_to_x, Vector{side, 0.0F, 0.0F}, {0.0F, side, 0.0F});
    if (settings.flat()) return not_z;
    return if_less(pick, up_to_y, not_z, {0.0F, 0.0F, side});
}

ShapePoint sample(const Settings& settings) {
    const Vector extent = settings.vector(size);
    const Real shell = spacing::shell(settings, surface);
    // The pyramids from the middle to the faces are of one volume, whatever the faces' areas.
    const Vector weights = if_less(0.0F, shell, Vector{1.0F, 1.0F, 1.0F}, extent);
    const Vector normal = shell.is(1) ? Vector{} : choose_face(weights, settings);
    const auto coordinate = [&](Real across, Real width, std::size_t draw) {
        return width * if_equal(across, 0.0F, settings.draw(draw) - 0.5F, across * 0.5F);
    };
    const Vector position{coordinate(normal.x, extent.x, 0), coordinate(normal.y, extent.y, 1),
                          coordinate(normal.z, extent.z, 2)};
    if (shell.is(1)) return {position, direction_or(position, {0.0F, 1.0F, 0.0F})};
    return {position * spacing::radius_in(shell, settings.flat() ? 2 : 3, settings.draw(5)),
            normal};
}

} // namespace

extern const ShapeType type{{"box",
                             "A box round the origin; in 2D, a rectangle. Outward is from its "
                             "middle, or with `surface` or a `thickness` below 1 "
                             "straight out of the face.",
                             table},
                            sample};

} // namespace motes::detail::box_shape
