#include "core/c/handles.hpp"
#include "core/c/plain_data.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace motes::detail::c {
namespace {

constexpr const char* wrong_parts = "a parameter must have 1, 3 or 4 parts";

ParameterId parameter_id_from_c(motes_parameter_id value) {
    ParameterId id;
    id.value = value;
    return id;
}

bool set_parts(World& world, Instance instance, ParameterId id, std::span<const float> parts) {
    switch (parts.size()) {
    case 1: return world.set_parameter(instance, id, parts[0]);
    case 3: return world.set_vector_parameter(instance, id, {parts[0], parts[1], parts[2]});
    case 4:
        return world.set_color_parameter(instance, id, {parts[0], parts[1], parts[2], parts[3]});
    default: misuse(wrong_parts);
    }
}

template <std::size_t Parts>
motes_status set_by_name(motes_world* world, motes_instance instance, const char* name,
                         std::array<float, Parts> value) {
    if (name == nullptr) return MOTES_INVALID_ARGUMENT;
    return motes_instance_set_parameter(world, instance, ParameterId(name).value, value.data(),
                                        Parts);
}

} // namespace

extern "C" {

motes_parameter_id motes_parameter_id_of(const char* name) {
    return name != nullptr ? ParameterId(name).value : 0;
}

motes_status motes_instance_set_parameter(motes_world* world, motes_instance instance,
                                          motes_parameter_id id, const float* value, size_t parts) {
    return with_world(world, [&](World& own) {
        const std::span given = span_of(value, parts);
        if (set_parts(own, {instance}, parameter_id_from_c(id), given)) return MOTES_OK;
        if (!own.is_playing({instance})) return MOTES_STALE_HANDLE;
        const auto is_finite = [](float part) { return std::isfinite(part); };
        return std::ranges::all_of(given, is_finite) ? MOTES_NOT_FOUND : MOTES_INVALID_ARGUMENT;
    });
}

motes_status motes_instance_set_number(motes_world* world, motes_instance instance,
                                       const char* name, float value) {
    return set_by_name<1>(world, instance, name, {value});
}

motes_status motes_instance_set_vector(motes_world* world, motes_instance instance,
                                       const char* name, motes_vec3 value) {
    return set_by_name<3>(world, instance, name, {value.x, value.y, value.z});
}

motes_status motes_instance_set_color(motes_world* world, motes_instance instance, const char* name,
                                      motes_color value) {
    return set_by_name<4>(world, instance, name, {value.r, value.g, value.b, value.a});
}

motes_status motes_instance_parameter(const motes_world* world, motes_instance instance,
                                      motes_parameter_id id, float* value, size_t parts) {
    const auto give = [&](const auto& found) {
        if (found) std::memcpy(required(value), &*found, sizeof *found);
        return found ? MOTES_OK : MOTES_NOT_FOUND;
    };
    return with_instance(world, instance, [&](const World& own) {
        switch (parts) {
        case 1: return give(own.parameter({instance}, parameter_id_from_c(id)));
        case 3: return give(own.vector_parameter({instance}, parameter_id_from_c(id)));
        case 4: return give(own.color_parameter({instance}, parameter_id_from_c(id)));
        default: misuse(wrong_parts);
        }
    });
}

} // extern "C"

} // namespace motes::detail::c
