#pragma once

#include "core/collide/surface.hpp"
#include "core/conventions/converter.hpp"

#include <motes/bodies.hpp>
#include <motes/result.hpp>

#include <cstdint>
#include <memory>
#include <string_view>

namespace motes::detail {

/// A shape round the origin, as sweeps see it.
struct Solid {
    enum class Kind : std::uint8_t {
        plane, ///< `half` is its normal.
        block, ///< All within `rounding` of a box. A sphere's box is a point, a capsule's a line.
        walls,
        surface,
    };

    Kind kind = Kind::block;
    Vec3 half{};
    float rounding = 0;
    float extent = 0; ///< The largest coordinate in it, which sets the size of rounding errors.
    const Surface* surface = nullptr;

    [[nodiscard]] bool is_bounded() const { return kind == Kind::block || kind == Kind::surface; }

    /// In its own space, with its rounding. A plane has none.
    [[nodiscard]] Bounds box() const;

    bool operator==(const Solid&) const = default;
};

/// A geometry, as a solid and its place in the body.
struct Form {
    Solid solid{};
    Transform place{};
    std::shared_ptr<const Surface> surface{}; ///< Owns the solid's.

    bool operator==(const Form&) const = default;
};

/// Fails as `Bodies::add` does.
Result<Form> make_form(const Geometry& geometry, const Mapping& in = {});
Result<Form> make_form(Triangles triangles);

/// Round a bounded solid at a pose.
[[nodiscard]] Bounds bounds_of(const Solid& solid, const Transform& pose);

/// Whether it is finite and within `limits::body_reach`.
[[nodiscard]] bool is_in_reach(Vec3 point);

Status check_point(std::string_view what, Vec3 point);
Status check_size(std::string_view what, Vec3 size);

} // namespace motes::detail
