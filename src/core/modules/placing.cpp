#include "core/modules/placing.hpp"

#include "core/modules/turning.hpp"

#include <algorithm>

namespace motes::detail::placing {

ShapePoint sample(const ShapeType& type, const Settings& settings) {
    const auto is_given = [&](const Field& field) {
        return std::ranges::count(type.kind.fields, &field) != 0 && settings.find(field) != nullptr;
    };
    ShapePoint point = type.body(settings);
    if (is_given(scale)) {
        const Vector by = settings.vector(scale);
        const auto scaled = [&](const Vector& v) {
            return Vector{v.x * by.x, v.y * by.y, v.z * by.z};
        };
        point.position = scaled(point.position);
        point.outward = direction_or(scaled(point.outward), point.outward);
    }
    if (is_given(rotation)) {
        Vector degrees = settings.parts(rotation).vector();
        if (settings.flat()) degrees.x = degrees.y = 0.0F;
        const Quaternion turn = turning_by(degrees);
        point.position = rotate(turn, point.position);
        point.outward = rotate(turn, point.outward);
    }
    return point;
}

} // namespace motes::detail::placing
