#include "core/api/state.hpp"

#include <algorithm>
#include <cmath>

// The calls by which the host sets and reads an instance's parameters.
namespace motes {
namespace {

/// Null if there is none of this name and size.
float* find_parts(detail::InstanceState* instance, ParameterId id, std::size_t size) {
    const std::optional<std::size_t> index =
        instance != nullptr ? instance->table->find_parameter(id) : std::nullopt;
    if (!index || instance->effect->parameters[*index].size != size) return nullptr;
    return &instance->parameters[*index * detail::parameter_size];
}

bool assign(detail::InstanceState* instance, ParameterId id, std::initializer_list<float> parts) {
    float* place = find_parts(instance, id, parts.size());
    if (place == nullptr ||
        !std::ranges::all_of(parts, [](float part) { return std::isfinite(part); }))
        return false;
    if (instance->asleep && !std::equal(parts.begin(), parts.end(), place))
        instance->budget.unseen = 0; // It may now reach into view.
    std::ranges::copy(parts, place);
    instance->is_settled = false;
    return true;
}

} // namespace

bool World::set_parameter(Instance instance, ParameterId parameter, float value) {
    return assign(state_->find(instance), parameter, {value});
}

bool World::set_vector_parameter(Instance instance, ParameterId parameter, Vec3 value) {
    const Vec3 inner = state_->inner(value);
    return assign(state_->find(instance), parameter, {inner.x, inner.y, inner.z});
}

bool World::set_color_parameter(Instance instance, ParameterId parameter, Color value) {
    return assign(state_->find(instance), parameter, {value.r, value.g, value.b, value.a});
}

std::optional<float> World::parameter(Instance instance, ParameterId parameter) const {
    const float* it = find_parts(state_->find(instance), parameter, 1);
    return it != nullptr ? std::optional(*it) : std::nullopt;
}

std::optional<Vec3> World::vector_parameter(Instance instance, ParameterId parameter) const {
    const float* it = find_parts(state_->find(instance), parameter, 3);
    return it != nullptr ? std::optional(state_->conventions.out(Vec3{it[0], it[1], it[2]}))
                         : std::nullopt;
}

std::optional<Color> World::color_parameter(Instance instance, ParameterId parameter) const {
    const float* it = find_parts(state_->find(instance), parameter, 4);
    return it != nullptr ? std::optional(Color{it[0], it[1], it[2], it[3]}) : std::nullopt;
}

} // namespace motes
