#pragma once

#include "model/fields.hpp"

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

#include <optional>

// What the viewport draws of shapes and colliders, in the instance's space. A range stands at its
// middle; what depends on an expression or a curve is left out.
namespace motes::editor {

using Polyline = std::vector<glm::vec3>;

/// A point that can be dragged, to set a field.
struct Handle {
    std::string path;
    glm::vec3 origin; ///< Where it is when the field is 0.
    glm::vec3 at;
    std::optional<glm::vec3> along{}; ///< For a length, how far it moves for each unit.
    JsonValue value{};                ///< The field as it is.
    std::size_t part = 0;             ///< Which of its parts a length is, if it is a vector.
    glm::mat3 axes{1};                ///< For a place, how far it moves for each unit of each part.
    bool is_in_world = false;         ///< Neither its emitter nor its instance places it.
};

struct Outlines {
    std::vector<Polyline> shape{};
    std::vector<Polyline> colliders{};
    std::vector<Handle> handles{};
};

/// Of the colliders, and of one emitter's shape, forces and beam. Its own place has a handle too.
[[nodiscard]] Outlines outlines_of(const EffectText& text, std::optional<std::size_t> emitter);

/// The value of a handle's field that puts it nearest to a point, rounded by `step`.
[[nodiscard]] JsonValue value_at(const Handle& handle, glm::vec3 point, double step);

[[nodiscard]] std::vector<Polyline> box_edges(glm::vec3 center, glm::vec3 size);

} // namespace motes::editor
