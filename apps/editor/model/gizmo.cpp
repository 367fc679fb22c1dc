#include "model/gizmo.hpp"

#include "model/values.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace motes::editor {
namespace {

std::optional<JsonValue> plain_value(const EffectText& text, const std::string& path) {
    const JsonValue* given = text.root().find(path);
    if (given == nullptr) return field_at(text, path)->initial;
    return is_plain(*given) ? std::optional(*given) : std::nullopt;
}

glm::dvec3 angles_of(const JsonValue& rotation, bool flat) {
    std::vector<double> parts = numbers_of(rotation);
    if (parts.size() == 1) return {0, 0, parts[0]};
    parts.resize(3);
    return flat ? glm::dvec3(0, 0, parts[2]) : glm::dvec3(parts[0], parts[1], parts[2]);
}

glm::dquat turn_of(glm::dvec3 degrees) {
    return {glm::radians(degrees)};
}

glm::vec3 vector_at(const EffectText& text, const std::string& path, double initial) {
    const JsonValue* given = text.root().find(path);
    std::vector<double> parts = given != nullptr ? numbers_of(*given) : std::vector<double>();
    parts.resize(3, parts.size() == 1 ? double{parts[0]} : initial);
    return {parts[0], parts[1], is_flat(text) ? initial : parts[2]};
}

Placement placement_at(const EffectText& text, const std::string& path, glm::vec3 position,
                       const glm::mat3& outer) {
    Placement placement{path,
                        position,
                        outer,
                        outer,
                        is_flat(text),
                        plain_value(text, path + ".rotation"),
                        plain_value(text, path + ".scale")};
    if (placement.rotation)
        placement.turn =
            outer *
            glm::mat3(glm::mat3_cast(turn_of(angles_of(*placement.rotation, placement.flat))));
    return placement;
}

} // namespace

Placement placement_of(const EffectText& text, std::size_t emitter) {
    const std::string path = emitter_path(emitter) + ".transform";
    return placement_at(text, path, vector_at(text, path + ".position", 0), glm::mat3(1));
}

std::optional<Placement> shape_placement_of(const EffectText& text, std::size_t emitter) {
    const std::string path = emitter_path(emitter);
    if (text.root().find(path + ".shape") == nullptr ||
        field_at(text, path + ".shape.rotation") == nullptr)
        return std::nullopt;
    const Placement whole = placement_of(text, emitter);
    const glm::vec3 offset =
        vector_at(text, path + ".start.position", 0) * vector_at(text, whole.path + ".scale", 1);
    return placement_at(text, path + ".shape", whole.position + whole.turn * offset, whole.turn);
}

JsonValue turned(const Placement& placement, int axis, double degrees) {
    glm::dvec3 angles = angles_of(*placement.rotation, placement.flat);
    glm::dvec3 about(0);
    about[axis] = 1;
    const glm::dquat wanted = glm::angleAxis(glm::radians(degrees), about) * turn_of(angles);
    // Where one angle can take the whole turn, the others stay as the author wrote them.
    angles[axis] += degrees;
    if (std::abs(glm::dot(turn_of(angles), wanted)) < 1 - 1e-12)
        angles = glm::degrees(glm::eulerAngles(wanted));
    const std::array parts{round_to_decimal(angles.x, 0.1), round_to_decimal(angles.y, 0.1),
                           round_to_decimal(angles.z, 0.1)};
    const bool stays_number = placement.rotation->children.empty() && axis == 2;
    return stays_number ? JsonValue::number(parts[2]) : from_numbers(parts);
}

JsonValue scaled(const Placement& placement, std::optional<int> axis, double factor) {
    std::vector<double> parts = numbers_of(*placement.scale);
    if (axis) parts.resize(3, parts.size() == 1 ? double{parts[0]} : 1);
    for (int i = 0; i < std::ssize(parts); ++i) {
        if (axis && *axis != i) continue;
        // A scale of 0 could never grow again.
        const double grown = std::max(std::max(parts[i], 0.01) * factor, 0.01);
        parts[i] = round_to_decimal(grown, std::min(grown / 10, 0.01));
    }
    return from_numbers(parts);
}

} // namespace motes::editor
