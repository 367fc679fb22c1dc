#pragma once

#include "graphics/bake/pre_simulation.hpp"

#include <motes/draw_list.hpp>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstddef>
#include <limits>
#include <vector>

namespace motes::bake {

/// A drawn triangle, as far as it matters to where the camera goes: the parallelogram that it is
/// half of. Its vectors are along the view's right, up and back.
struct SampledQuad {
    glm::vec3 position{0};
    glm::vec3 first_half{0}; ///< From the middle to one side. 0 for a size in pixels.
    glm::vec3 second_half{0};
    float strength = 0; ///< How much it covers or lights, from 0 to 1.
    float count = 0;    ///< The whole parallelograms that it stands for.
    bool in_pixels = false;
};

/// Finds what shows, in batches of any layout.
class QuadSampler {
public:
    /// Only the view's direction matters: nothing is out of sight.
    explicit QuadSampler(const View& view);

    /// An even sample of about `most` particles from each batch.
    [[nodiscard]] std::vector<SampledQuad>
    sample(PreSimulation& simulation, std::size_t most = std::numeric_limits<std::size_t>::max());

private:
    void add_quads(Batch batch, std::size_t most, std::vector<SampledQuad>& quads);

    View::Axes axes_;
    Camera all_seeing_;
    Camera fine_; ///< Its pixels are so small that a size in pixels is a point.
    Quads triangles_;
};

} // namespace motes::bake
