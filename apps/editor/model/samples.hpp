#pragma once

#include <motes/effect.hpp>
#include <motes/take.hpp>

// Small effects that are drawn as thumbnails.
namespace motes::editor {

struct Sample {
    Effect effect{};
    float seconds = 0;
    bake::View view{};

    bool operator==(const Sample&) const = default;
};

/// One still particle of the emitter, a third of the way through its life, shaded by the first so
/// many layers of `draw`, which is one of the emitter's sections. A strip becomes a billboard.
[[nodiscard]] Sample material_sample(const Effect& effect, const Emitter& emitter, const Draw& draw,
                                     std::size_t layers);

} // namespace motes::editor
