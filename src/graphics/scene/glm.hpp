#pragma once

#include <motes/math.hpp>

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

// Between the public types and glm's.
namespace motes::scene::detail {

inline glm::vec3 to_glm(Vec3 v) {
    return {v.x, v.y, v.z};
}

inline glm::quat to_glm(Quat q) {
    return glm::normalize(glm::quat(q.w, q.x, q.y, q.z));
}

inline glm::mat4 to_glm(const Mat4& matrix) {
    return glm::make_mat4(matrix.data());
}

inline Vec3 from_glm(glm::vec3 v) {
    return {v.x, v.y, v.z};
}

inline Quat from_glm(glm::quat q) {
    return {q.x, q.y, q.z, q.w};
}

} // namespace motes::scene::detail
