#include "modules/shape.hpp"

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
constexpr std::array table{&size, &surface};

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
    const Vector normal = settings.flag(surface) ? choose_face(extent, settings) : Vector{};
    const auto coordinate = [&](Real across, Real width, std::size_t draw) {
        return width * if_equal(across, 0.0F, settings.draw(draw) - 0.5F, across * 0.5F);
    };
    const Vector position{coordinate(normal.x, extent.x, 0), coordinate(normal.y, extent.y, 1),
                          coordinate(normal.z, extent.z, 2)};
    return {position, settings.flag(surface) ? normal : direction_or(position, {0.0F, 1.0F, 0.0F})};
}

} // namespace

extern const ShapeType type{
    {"box",
     "A box round the origin; in 2D, a rectangle. Outward is from its middle, or with `surface` "
     "straight out of the face.",
     table},
    sample};

} // namespace motes::detail::box_shape
