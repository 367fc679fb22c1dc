#include "core/compile/trace_transform.hpp"

#include "core/effect/fields.hpp"
#include "core/effect/suggest.hpp"
#include "core/program/trace_value.hpp"

#include <fmt/format.h>

namespace motes::detail {

Frame scaling(const Vector& factors) {
    const auto [x, y, z] = factors;
    if (x.same_as(y) && y.same_as(z)) return {.scale = x};
    const Real median = clamp(x, min(y, z), max(y, z));
    return {.scale = median, .stretches = {{{x / median, y / median, z / median}}}};
}

Quaternion tilt_to(const Vector& up) {
    const Real rise = 1.0F + up.y;
    const Real scale = inverse_or_zero(sqrt(up.x * up.x + up.z * up.z + rise * rise));
    return {{up.z * scale, 0.0F, if_equal(scale, 0.0F, 1.0F, -up.x * scale)}, rise * scale};
}

Parts trace_number_or_vector(const Value& value, const Field& field, const Place& place,
                             Scope& scope) {
    Parts parts = trace_value(value, field, place, scope);
    if (parts.size == 2 && &field == &fields::transform_scale)
        return Vector{parts.at[0], parts.at[1], 1.0F};
    if (parts.size == 1 || parts.size == 3) return parts;
    scope.tracer().fail(place, fmt::format("{} takes a number or a vector of 3, and this is {}",
                                           quote(field.name), parts.kind()));
    return {};
}

Frame trace_transform(const EmitterTransform& transform, bool is_flat, const Place& owner,
                      Scope& scope) {
    const auto place = [&](const Field& field) {
        return owner.inner(fmt::format(".transform.{}", field.name));
    };
    const auto read = [&](const Value& value, const Field& field) {
        return trace_number_or_vector(value, field, place(field), scope);
    };
    Vector position = trace_value(transform.position, fields::transform_position,
                                  place(fields::transform_position), scope)
                          .vector();
    const Parts turn = read(transform.rotation, fields::transform_rotation);
    Vector degrees = turn.size == 1 ? Vector{0.0F, 0.0F, turn.at[0]} : turn.vector();
    if (is_flat) position.z = degrees.x = degrees.y = 0.0F;

    // A space that has shrunk to nothing could not be undone.
    constexpr float min_scale = 1e-6F;
    const Parts scale = read(transform.scale, fields::transform_scale);
    const auto factor = [&](std::size_t i) { return max(scale.at[i % scale.size], min_scale); };
    Frame frame = scaling({factor(0), factor(1), factor(2)});
    frame.origin = position;
    frame.rotation = turning_by(degrees);
    return frame;
}

} // namespace motes::detail
