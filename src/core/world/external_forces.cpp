#include "core/world/external_forces.hpp"

#include "core/geometry/pose.hpp"
#include "core/program/hashing.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace motes::detail {
namespace {

using FieldNumbers = std::array<float, sizeof(ForceField) / sizeof(float)>;

bool is_valid_field(const ForceField& field) {
    return std::ranges::all_of(std::bit_cast<FieldNumbers>(field),
                               [](float number) { return std::isfinite(number); }) &&
           field.radius > 0 && field.falloff >= 0 && field.falloff <= 1 && field.drag >= 0;
}

void write_field(const ForceField& field, float* inputs) {
    const auto write = [&](std::size_t first, Vec3 v) {
        std::ranges::copy(std::array{v.x, v.y, v.z}, inputs + first);
    };
    write(force_field::position, field.position);
    write(force_field::axis, direction_of(field.axis));
    write(force_field::acceleration, field.acceleration);
    inputs[force_field::radius] = field.radius;
    inputs[force_field::slope] = -1 / std::max(field.radius * field.falloff, 1e-12F);
    inputs[force_field::attraction] = field.attraction;
    inputs[force_field::vortex] = field.vortex;
    inputs[force_field::drag] = field.drag;
}

} // namespace

std::uint8_t ExternalForces::field_room() const {
    return static_cast<std::uint8_t>(field_count == 0 ? 0 : std::bit_ceil(field_count));
}

bool ExternalForces::is_valid() const {
    return is_finite(wind) && field_count <= all_fields.size() &&
           std::ranges::all_of(fields(), is_valid_field);
}

bool ExternalForces::can_shift(Vec3 offset) const {
    return std::ranges::all_of(
        fields(), [&](const ForceField& field) { return is_finite(field.position + offset); });
}

void ExternalForces::shift(Vec3 offset) {
    for (ForceField& field : std::span(all_fields).first(field_count))
        field.position = field.position + offset;
}

std::uint64_t ExternalForces::hash(std::uint64_t hash) const {
    const auto add = [&](const auto& numbers) {
        for (const float number : numbers)
            hash = combine(hash, std::bit_cast<std::uint32_t>(number));
    };
    if (wind != Vec3{}) add(std::array{wind.x, wind.y, wind.z});
    for (const ForceField& field : fields()) add(std::bit_cast<FieldNumbers>(field));
    return hash;
}

void ExternalForces::write_inputs(float* inputs) const {
    inputs = std::ranges::copy(std::array{wind.x, wind.y, wind.z}, inputs).out;
    for (std::size_t i = 0; i < field_room(); ++i, inputs += force_field::count)
        write_field(i < field_count ? all_fields[i] : ForceField{}, inputs);
}

} // namespace motes::detail
