#include "graphics/bake/quad_sampler.hpp"

#include "graphics/bake/vectors.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>

namespace motes::bake {
namespace {

float strength_of(const QuadVertex& vertex, const Blend& blend) {
    const auto [red, green, blue, alpha] = vertex.color;
    const float light =
        std::max({red, green, blue}) * (blend.source == BlendFactor::source_alpha ? alpha : 1);
    const float cover = blend.destination == BlendFactor::one ? 0 : alpha;
    return std::min(std::max(light, cover), 1.0F);
}

/// The triangle's longest side is the parallelogram's diagonal.
SampledQuad quad_of(std::array<glm::vec3, 3> corners) {
    const auto opposite = [&](std::size_t i) {
        return glm::distance(corners[(i + 1) % 3], corners[(i + 2) % 3]);
    };
    std::swap(corners[0], corners[std::ranges::max({0U, 1U, 2U}, {}, opposite)]);
    return {.position = corners[1] / 2.0F + corners[2] / 2.0F,
            .first_half = (corners[1] - corners[0]) / 2.0F,
            .second_half = (corners[2] - corners[0]) / 2.0F};
}

} // namespace

QuadSampler::QuadSampler(const View& view) : axes_(view.axes()) {
    constexpr float all = 1e18F;
    const OrthographicView wide{
        .height = all, .forward = from_glm(-to_glm(axes_.back)), .up = axes_.up, .depth = all};
    all_seeing_ = orthographic_camera(wide, {});
    // With no pixels, `min_pixels` cannot swell a particle to the size of this view.
    all_seeing_.viewport = {0, 0};
    fine_ = {.view = all_seeing_.view, .viewport = {1 << 30, 1 << 30}};
}

std::vector<SampledQuad> QuadSampler::sample(PreSimulation& simulation, std::size_t most) {
    std::vector<SampledQuad> quads;
    for (const Batch& batch : simulation.draw_list(all_seeing_).batches) {
        add_quads(batch, most, quads);
    }
    return quads;
}

void QuadSampler::add_quads(Batch batch, std::size_t most, std::vector<SampledQuad>& quads) {
    // Billboards come by the million, so they are thinned before they become triangles.
    const std::size_t thinning = batch.layout == Layout::billboard ? batch.count / most + 1 : 1;
    batch.count = (batch.count + thinning - 1) / thinning;
    batch.stride *= thinning;
    build_quads({{&batch, 1}}, fine_, triangles_);

    const bool in_pixels = batch.size_unit == SizeUnit::pixels;
    const std::size_t count = triangles_.indices.size() / 3;
    const std::size_t stride = count > 0 ? (count - 1) / 2 / most + 1 : 1;
    for (std::size_t i = 0; i < count; i += stride) {
        std::array<glm::vec3, 3> corners{};
        float strength = 0;
        for (std::size_t corner = 0; corner < corners.size(); ++corner) {
            const QuadVertex& vertex = triangles_.vertices[triangles_.indices[3 * i + corner]];
            const glm::vec3 p = to_glm(vertex.position);
            corners[corner] = {glm::dot(p, to_glm(axes_.right)), glm::dot(p, to_glm(axes_.up)),
                               glm::dot(p, to_glm(axes_.back))};
            strength = std::max(strength, strength_of(vertex, batch.blend));
        }
        SampledQuad quad =
            in_pixels ? SampledQuad{.position = corners[0], .in_pixels = true} : quad_of(corners);
        const glm::dvec3 area =
            glm::cross(glm::dvec3(quad.first_half), glm::dvec3(quad.second_half));
        const double size = glm::length(area) + glm::length(glm::dvec3(quad.position));
        if (strength <= 0 || !std::isfinite(size) || (!in_pixels && area == glm::dvec3(0)))
            continue;
        quad.strength = strength;
        quad.count = static_cast<float>(thinning * stride) / 2;
        quads.push_back(quad);
    }
}

} // namespace motes::bake
