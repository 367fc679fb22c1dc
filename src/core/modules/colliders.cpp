#include "core/modules/colliders.hpp"

namespace motes::detail {
namespace {

constexpr Field point{
    .name = "point", .type = FieldType::vector, .unit = "units", .help = "Any point on the plane."};
constexpr Field normal{.name = "normal",
                       .type = FieldType::vector,
                       .initial = {0, 1, 0},
                       .help = "Toward the free side. With zero, there is no plane."};
constexpr Field center{
    .name = "center", .type = FieldType::vector, .unit = "units", .help = "Its middle."};
constexpr Field radius{
    .name = "radius", .initial = {1}, .min = 0, .unit = "units", .help = "Half its width."};
constexpr Field from{
    .name = "from", .type = FieldType::vector, .unit = "units", .help = "One end."};
constexpr Field to{.name = "to",
                   .type = FieldType::vector,
                   .initial = {0, 1, 0},
                   .unit = "units",
                   .help = "The other end."};
constexpr Field thickness{
    .name = "radius", .min = 0, .unit = "units", .help = "Half its thickness."};
constexpr Field size{.name = "size",
                     .type = FieldType::vector,
                     .initial = {1, 1, 1},
                     .min = 0,
                     .unit = "units",
                     .help = "The full width along each of its axes."};
constexpr Field rotation{.name = "rotation",
                         .unit = "degrees",
                         .help = "Anticlockwise when `axis` points at the viewer."};
constexpr Field axis{.name = "axis",
                     .type = FieldType::vector,
                     .initial = {0, 0, 1},
                     .help = "The axis of the rotation."};

constexpr std::array plane_fields{&point, &normal};
constexpr std::array sphere_fields{&center, &radius};
constexpr std::array capsule_fields{&from, &to, &thickness};
constexpr std::array box_fields{&center, &size, &rotation, &axis};

using Values = std::span<const Vec3>;

template <class Box>
Geometry make_box(Values values) {
    return Box{values[0], values[1], rotation_about(values[3], values[2].x)};
}

constexpr ColliderType plane{
    {"plane", "Solid behind its face, without end; in 2D, a line.", plane_fields},
    [](Values v) { return Geometry(geometry::Plane{v[0], v[1]}); }};
constexpr ColliderType sphere{{"sphere", "A ball; in 2D, a circle.", sphere_fields},
                              [](Values v) { return Geometry(geometry::Sphere{v[0], v[1].x}); }};
constexpr ColliderType capsule{
    {"capsule", "All within `radius` of a segment; in 2D, a thick or thin segment.",
     capsule_fields},
    [](Values v) { return Geometry(geometry::Capsule{v[0], v[1], v[2].x}); }};
constexpr ColliderType box{{"box", "A solid box; in 2D, a rectangle.", box_fields},
                           make_box<geometry::Box>};
constexpr ColliderType walls{
    {"walls", "The inside of a box: all that is outside it is solid.", box_fields},
    make_box<geometry::Walls>};

} // namespace

std::span<const ColliderType* const> collider_types() {
    static constexpr std::array types{&plane, &sphere, &capsule, &box, &walls};
    return types;
}

} // namespace motes::detail
