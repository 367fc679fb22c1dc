#pragma once

#include "core/c/boundary.hpp"

#include <motes/material.h>
#include <motes/material.hpp>
#include <motes/world.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>

// Small values, enums and arrays, from C to C++ and back.
namespace motes::detail::c {

inline Vec3 from_c(motes_vec3 vector) {
    return std::bit_cast<Vec3>(vector);
}

inline Quat from_c(motes_quat rotation) {
    return std::bit_cast<Quat>(rotation);
}

inline Color from_c(motes_color color) {
    return std::bit_cast<Color>(color);
}

inline Transform from_c(const motes_transform& transform) {
    return std::bit_cast<Transform>(transform);
}

inline Camera from_c(const motes_camera& camera) {
    return {std::to_array(camera.view),
            std::to_array(camera.projection),
            {camera.width, camera.height}};
}

inline motes_camera to_c(const Camera& camera) {
    motes_camera made{{}, {}, camera.viewport.width, camera.viewport.height};
    std::ranges::copy(camera.view, made.view);
    std::ranges::copy(camera.projection, made.projection);
    return made;
}

inline motes_vec3 to_c(Vec3 vector) {
    return std::bit_cast<motes_vec3>(vector);
}

inline motes_color to_c(Color color) {
    return std::bit_cast<motes_color>(color);
}

inline motes_transform to_c(const Transform& transform) {
    return std::bit_cast<motes_transform>(transform);
}

inline motes_counts to_c(const Counts& counts) {
    return {0, counts.live, counts.spawned, counts.died, counts.dropped, counts.non_finite};
}

/// For a name that a null is known to follow: a literal, or all of a string.
inline const char* to_c(std::string_view name) {
    return name.data(); // NOLINT(bugprone-suspicious-stringview-data-usage)
}

template <class Enum>
    requires std::is_enum_v<Enum>
constexpr std::uint32_t to_c(Enum value) {
    return static_cast<std::uint32_t>(value);
}

/// The C++ enum whose last value is `Last`, and which C numbers alike, up to `LastInC`.
template <auto Last, std::uint32_t LastInC>
auto enum_from_c(std::uint32_t value) {
    static_assert(to_c(Last) == LastInC);
    if (value > LastInC) misuse("a field or an argument has an unknown constant");
    return static_cast<decltype(Last)>(value);
}

inline constexpr auto axes_from_c =
    enum_from_c<Axes::z_up_left_handed, MOTES_AXES_Z_UP_LEFT_HANDED>;
inline constexpr auto color_space_from_c =
    enum_from_c<ColorSpace::linear, MOTES_COLOR_SPACE_LINEAR>;
inline constexpr auto depth_range_from_c =
    enum_from_c<DepthRange::one_to_zero, MOTES_DEPTH_ONE_TO_ZERO>;

/// An array where it lies, as the other language's struct of the same layout. layouts.cpp holds
/// each such pair to that.
template <class To, class From>
std::span<const To> in_place(std::span<const From> items) {
    static_assert(sizeof(To) == sizeof(From) && alignof(To) == alignof(From));
    return {reinterpret_cast<const To*>(items.data()), items.size()};
}

/// Gives the caller an array in place, and its count.
template <class To, class From>
const To* hand_over(std::span<const From> items, std::size_t* count) {
    if (count != nullptr) *count = items.size();
    return in_place<To>(items).data();
}

/// The value of a field, or its default if it is 0.
template <class T>
T or_default(T value, T fallback) {
    return value == T{} ? fallback : value;
}

inline Quat or_no_rotation(motes_quat rotation) {
    return from_c(rotation) == Quat{0, 0, 0, 0} ? Quat{} : from_c(rotation);
}

/// The batch that the caller's was made from, with the caller's `cull`.
inline Batch own_batch(const motes_batch* batch) {
    const motes_batch given = read_struct(required(batch));
    Batch own = *required(static_cast<const Batch*>(given.opaque));
    own.material.cull = enum_from_c<Cull::front, MOTES_CULL_FRONT>(given.cull);
    return own;
}

/// Null gives the defaults.
inline SceneLight scene_light_of(const motes_scene_light* light) {
    const motes_scene_light given = read_struct(light);
    const auto or_own = [](motes_color color, Color own) {
        return from_c(color) == Color{0, 0, 0, 0} ? own : from_c(color);
    };
    const SceneLight own;
    return {.direction = or_default(from_c(given.direction), own.direction),
            .color = or_own(given.color, own.color),
            .ambient = or_own(given.ambient, own.ambient),
            .fog = or_own(given.fog, own.fog),
            .fog_distance = given.fog_distance};
}

/// Calls `visit` with the region as a sphere or as a box.
template <class Visit>
void visit_region(const motes_region& region, Visit visit) {
    switch (region.type) {
    case MOTES_REGION_SPHERE: return visit(geometry::Sphere{from_c(region.center), region.radius});
    case MOTES_REGION_BOX: return visit(std::bit_cast<Bounds>(region.box));
    default: misuse("the region's type is unknown");
    }
}

} // namespace motes::detail::c
