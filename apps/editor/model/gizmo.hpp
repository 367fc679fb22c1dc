#pragma once

#include "model/outlines.hpp"

// An emitter's `transform` or its shape, as the gizmos that turn and scale it change it.
namespace motes::editor {

struct Placement {
    std::string path{}; ///< Of the `transform` or the shape.
    glm::vec3 position{};
    glm::mat3 outer{1}; ///< The axes that its angles are about, in the instance's space.
    glm::mat3 turn{1};  ///< Its own axes there.
    bool flat = false;
    /// Nothing where the file has an expression, a range or a curve, which a drag would destroy.
    std::optional<JsonValue> rotation{};
    std::optional<JsonValue> scale{};
};

[[nodiscard]] Placement placement_of(const EffectText& text, std::size_t emitter);

/// Nothing for a shape that has no extent.
[[nodiscard]] std::optional<Placement> shape_placement_of(const EffectText& text,
                                                          std::size_t emitter);

/// Its `rotation` after a further turn about one of the `outer` axes: 0, 1 or 2.
[[nodiscard]] JsonValue turned(const Placement& placement, int axis, double degrees);

/// Its `scale` times a factor along one of its own axes, or with none along all.
[[nodiscard]] JsonValue scaled(const Placement& placement, std::optional<int> axis, double factor);

} // namespace motes::editor
