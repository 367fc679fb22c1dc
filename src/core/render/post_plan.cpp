#include "core/render/post_plan.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail {
namespace {

/// Before it are the scene, and two pictures that take turns at holding the afterimages.
constexpr std::size_t first_bloom_level = 3;

template <class Number>
Number usable(Number value) {
    return std::isfinite(value) && value > 0 ? value : 0;
}

/// The share of the light that goes to this level and all wider ones. Each of the octaves below the
/// radius gets as much, wherever the levels fall among them, so resolution does not matter.
float share_from(std::size_t level, float radius_pixels) {
    constexpr float octaves = 4;
    if (level == 0) return 1;
    const float above = std::log2(std::max(radius_pixels, 1.0F)) - static_cast<float>(level) - 0.5F;
    return std::clamp(above / octaves, 0.0F, 1.0F);
}

} // namespace

std::array<float, 4> post_background(Color background) {
    const float alpha = std::min(usable(background.a), 1.0F);
    return {usable(background.r) * alpha, usable(background.g) * alpha,
            usable(background.b) * alpha, alpha};
}

const PostPlan& PostPlanner::plan(const PostOptions& options, Viewport size, Color background,
                                  double dt) {
    plan_.sizes.assign(first_bloom_level, {0, 0});
    plan_.sizes[scene_picture] = size;
    plan_.passes.clear();
    const std::array behind = post_background(background);
    const bool has_afterimages = usable(options.afterimage_seconds) > 0;
    const std::size_t picture =
        has_afterimages ? add_afterimages(options, behind, usable(dt)) : scene_picture;
    past_size_ = has_afterimages ? std::optional(size) : std::nullopt;

    const float threshold =
        std::max({usable(options.bloom_threshold), behind[0], behind[1], behind[2]});
    const std::size_t halo =
        usable(options.bloom) > 0
            ? add_bloom(picture, threshold, std::min(usable(options.bloom_radius), 1.0F))
            : picture;
    plan_.compose = {.sources = {picture, halo},
                     .settings = {usable(options.bloom), options.tone_map ? 1.0F : 0,
                                  options.smooth_edges ? 1.0F : 0},
                     .state = {}};
    return plan_;
}

std::size_t PostPlanner::add_afterimages(const PostOptions& options,
                                         const std::array<float, 4>& background, double dt) {
    const Viewport size = plan_.sizes[scene_picture];
    const std::size_t present = first_bloom_level - past_;
    plan_.sizes[past_] = plan_.sizes[present] = size;
    const bool continues = past_size_ == size;
    const auto kept =
        static_cast<float>(continues ? std::pow(0.1, dt / options.afterimage_seconds) : 0);
    plan_.passes.push_back({.shader = PassShader::afterimage,
                            .target = present,
                            .sources = {scene_picture, continues ? past_ : scene_picture},
                            .settings = {background[0], background[1], background[2], kept},
                            .flag = options.cover_afterimages});
    return past_ = present;
}

// The brightest light spreads into a halo through a chain of ever smaller pictures.
std::size_t PostPlanner::add_bloom(std::size_t picture, float threshold, float radius) {
    const float radius_pixels = radius * static_cast<float>(plan_.sizes[picture].height);
    const auto share = [=](std::size_t level) { return share_from(level, radius_pixels); };
    std::size_t count = 0;
    for (Viewport size = plan_.sizes[picture]; share(count) > 0; ++count) {
        size = {(size.width + 1) / 2, (size.height + 1) / 2};
        plan_.sizes.push_back(size);
    }

    // The first two settings are the size of a pixel of the target.
    const auto add = [&](PassShader shader, std::size_t level, std::size_t source, float third = 0,
                         float fourth = 0) -> ScreenPass& {
        const auto [width, height] = plan_.sizes[first_bloom_level + level];
        return plan_.passes.emplace_back(
            ScreenPass{.shader = shader,
                       .target = first_bloom_level + level,
                       .sources = {source, source},
                       .settings = {1 / static_cast<float>(width), 1 / static_cast<float>(height),
                                    third, fourth}});
    };
    add(PassShader::threshold, 0, picture, threshold);
    for (std::size_t i = 1; i < count; ++i)
        add(PassShader::downsample, i, first_bloom_level + i - 1);
    for (std::size_t i = count - 1; i > 0; --i) {
        const float gain = i == count - 1 ? share(i) : 1;
        add(PassShader::upsample, i - 1, first_bloom_level + i, gain, share(i - 1) - share(i))
            .state.color_destination = BlendFactor::source_alpha;
    }
    return first_bloom_level;
}

} // namespace motes::detail
