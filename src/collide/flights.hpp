#pragma once

#include "collide/body_set.hpp"

#include <motes/bodies.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <variant>

namespace motes::detail {

/// A number for each particle, or one for all.
struct Numbers {
    const float* data = nullptr;
    bool varies = false;

    [[nodiscard]] float operator[](std::size_t i) const { return data[varies ? i : 0]; }
};

enum class Response : std::uint8_t { bounce, kill, stick };

/// The words in which a stuck particle remembers its body and its place on it. All are 0 for one
/// that is free.
inline constexpr std::size_t anchor_words = 5;

/// What at most a chunk of particles would do in a span if nothing were in their way, in world
/// space. Every array can be read for a vector past its end. Any number may be NaN or infinite;
/// such a particle hits nothing.
struct Flights {
    std::size_t count = 0;
    Numbers start{};   ///< The seconds into the span at which the flight begins.
    Numbers seconds{}; ///< How long it lasts.
    std::array<Numbers, 3> from{};
    std::array<Numbers, 3> from_velocity{};
    std::array<Numbers, 3> acceleration{}; ///< With `drag`, as `Op::move` takes them.
    Numbers drag{};
    Numbers radius{};
    Numbers bounce{};
    Numbers friction{};
    std::array<float*, 3> position{};          ///< At the end. Collision corrects it.
    std::array<float*, 3> velocity{};          ///< Likewise.
    std::array<float*, anchor_words> anchor{}; ///< Only for `Response::stick`.
};

/// One of an effect's own colliders, in the instance's space. A size is finite and not negative,
/// but a normal may be zero, and such a plane is not there.
struct OwnCollider {
    std::variant<geometry::Plane, geometry::Sphere, geometry::Capsule, geometry::Box,
                 geometry::Walls>
        geometry{};
    std::uint64_t id = 0;
};

/// What an emitter's particles can hit in a span, and what then happens.
struct Obstacles {
    BodySet* bodies = nullptr;
    bool bodies_move = true; ///< If not, they stand at the end of their span.
    std::uint32_t layers = all_layers;
    std::span<const OwnCollider> own{};
    Transform own_from{}; ///< The instance's pose as the span begins.
    Transform own_to{};
    float span_seconds = 0; ///< More than 0.
    float step_seconds = 0; ///< A whole step, by which rest is told from bouncing.
    bool flat = false;      ///< A 2D effect: z is ignored, and left as it is.
    Response response = Response::bounce;
};

/// A particle's meeting with a body. Resting and sliding make none.
struct Impact {
    std::uint32_t index = 0; ///< Among the flights.
    float time = 0;          ///< Seconds into the span.
    std::uint64_t body_id = 0;
    Vec3 point{};    ///< On the body's surface.
    Vec3 normal{};   ///< Out of the body.
    Vec3 velocity{}; ///< The particle's, as it arrives.
};

} // namespace motes::detail
