#include "graphics/scene/glm.hpp"

#include <motes/scene/math.hpp>

#include <glm/gtc/noise.hpp>

namespace motes::scene {

using detail::from_glm;
using detail::to_glm;

float smoothstep(float from, float to, float x) {
    return glm::smoothstep(from, to, x);
}

float noise(Vec3 point, int octaves) {
    float sum = 0;
    float weights = 0;
    float weight = 1;
    for (int octave = 0; octave < octaves; ++octave, weight /= 2) {
        sum += weight * glm::simplex(to_glm(point) / weight + static_cast<float>(octave) * 17.3F);
        weights += weight;
    }
    return weights > 0 ? glm::clamp(sum / weights, -1.0F, 1.0F) : 0;
}

float wrap_degrees(float angle) {
    const float within = std::fmod(angle, 360.0F);
    const float wrapped = within < 0 ? within + 360 : within;
    return wrapped < 360 ? wrapped : 0;
}

float turn_between(float from, float to) {
    return std::remainder(to - from, 360.0F);
}

float bearing_of(Vec3 way) {
    return wrap_degrees(degrees(std::atan2(-way.x, -way.z)));
}

Vec3 along_bearing(float bearing) {
    return {-std::sin(radians(bearing)), 0, -std::cos(radians(bearing))};
}

Quat rotation_of(Vec3 angles) {
    return from_glm(glm::angleAxis(radians(angles.y), glm::vec3(0, 1, 0)) *
                    glm::angleAxis(radians(angles.x), glm::vec3(1, 0, 0)) *
                    glm::angleAxis(radians(angles.z), glm::vec3(0, 0, 1)));
}

Vec3 rotate(Quat rotation, Vec3 v) {
    return from_glm(to_glm(rotation) * to_glm(v));
}

Vec3 place(const Transform& transform, Vec3 point) {
    return transform.position + rotate(transform.rotation, point * transform.scale);
}

Transform compose(const Transform& parent, const Transform& child) {
    return {place(parent, child.position),
            from_glm(to_glm(parent.rotation) * to_glm(child.rotation)), parent.scale * child.scale};
}

Bounds world_box(const Bounds& box, const Transform& transform) {
    glm::vec3 least(HUGE_VALF);
    glm::vec3 most(-HUGE_VALF);
    for (const float x : {box.min.x, box.max.x}) {
        for (const float y : {box.min.y, box.max.y}) {
            for (const float z : {box.min.z, box.max.z}) {
                const glm::vec3 corner = to_glm(place(transform, {x, y, z}));
                least = glm::min(least, corner);
                most = glm::max(most, corner);
            }
        }
    }
    return {from_glm(least), from_glm(most)};
}

} // namespace motes::scene
