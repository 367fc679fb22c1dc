#pragma once

#include <motes/math.hpp>

#include <glm/vec3.hpp>

namespace motes::bake {

[[nodiscard]] inline glm::vec3 to_glm(Vec3 v) {
    return {v.x, v.y, v.z};
}

[[nodiscard]] inline Vec3 from_glm(glm::vec3 v) {
    return {v.x, v.y, v.z};
}

} // namespace motes::bake
