#include "graphics/bake/job_framing.hpp"

#include "graphics/bake/coverage.hpp"
#include "graphics/bake/frame_range.hpp"
#include "graphics/bake/framing.hpp"
#include "graphics/bake/vectors.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace motes::bake {
namespace {

constexpr float min_visible = 2.0F / 255;
// A frame is worth a cell if so much of it is at least so strong.
constexpr float min_shown_share = 0.002F;
constexpr float min_shown_level = 16.0F / 255;
constexpr float cut_fade = 0.06F;
constexpr int max_widenings = 4;

/// The share of each side that is left free at either edge.
float margin_for(const Shot& shot) {
    const auto shorter = static_cast<float>(std::min(shot.size.width, shot.size.height));
    return std::clamp(1.5F / shorter, shot.passes.bloom > 0 ? 0.12F : 0.02F, 0.25F);
}

/// The view that holds every triangle of every frame.
Result<View> enclose_triangles(const Timeline& timeline, const Shot& shot, Reporter& reporter) {
    const View direction = direction_of(shot, timeline.take.effect.expanded());
    const auto [right, up, back] = direction.axes();
    const glm::vec3 velocity = to_glm(timeline.camera_velocity);
    const glm::vec3 drift{glm::dot(velocity, to_glm(right)), glm::dot(velocity, to_glm(up)),
                          glm::dot(velocity, to_glm(back))};
    BoundingView bounding(direction, shot.size);
    QuadSampler sampler(direction);
    PreSimulation simulation = timeline.pre_simulate(reporter.should_continue());
    for (int frame = 0; frame < timeline.frames + timeline.fade_frames; ++frame) {
        const double seconds = timeline.time_of(frame);
        simulation.run_to(seconds);
        if (const Status going = reporter.check(); !going) return going.error();
        for (const SampledQuad& quad : sampler.sample(simulation)) {
            if (quad.strength < min_visible / 4) continue;
            bounding.add(quad, -drift * static_cast<float>(seconds));
        }
    }
    return bounding.view().value_or(direction);
}

/// Draws all the frames small, to see what the textures leave of the triangles.
Status draw_small(const Timeline& timeline, const Camera& camera, Renderer renderer, Stage stage,
                  Reporter& reporter, const std::function<void(Picture)>& on_picture) {
    const glm::vec2 size(camera.viewport.width, camera.viewport.height);
    const float longer = std::max(size.x, size.y);
    const glm::ivec2 small = glm::max(size * (std::clamp(longer, 128.0F, 256.0F) / longer), 16.0F);
    RangeSettings settings{.render_settings = {.camera = camera,
                                               .background = {0, 0, 0, 0},
                                               .velocity = timeline.camera_velocity},
                           .size = {small.x, small.y},
                           .range = {0, timeline.frames - 1},
                           .stage = stage};
    settings.render_settings.renderer = renderer;
    return draw_range(timeline, settings, reporter, [&](int, Picture picture) {
        on_picture(std::move(picture));
        return Status{};
    });
}

/// Magnifies the picture about a point, which becomes its middle. The eye stays where it is.
Camera cropped(Camera camera, glm::vec2 middle, float zoom) {
    for (std::size_t column = 0; column < 16; column += 4) {
        float* parts = &camera.projection[column];
        parts[0] = zoom * (parts[0] - middle.x * parts[3]);
        parts[1] = zoom * (parts[1] - middle.y * parts[3]);
    }
    return camera;
}

/// The camera that the shot aims, or else one that holds every triangle.
Result<Camera> wide_camera(const Timeline& timeline, const Shot& shot, Reporter& reporter) {
    Result<View> view = direction_of(shot, timeline.take.effect.expanded());
    if (!shot.center || !shot.height) view = enclose_triangles(timeline, shot, reporter);
    if (!view) return view.error();
    return with_overrides(*view, shot).camera(shot.size);
}

Camera cropped(const Camera& camera, const Crop& crop) {
    return crop == Crop{} ? camera
                          : cropped(camera, 2.0F * glm::vec2(crop.x, crop.y), 1 / crop.size);
}

Framing frame_covered(const Camera& wide, const Coverage& coverage, const Options& options) {
    const Region& whole = coverage.whole();
    const Region region = options.whole ? whole : coverage.body_in_every_frame();
    const float margin = margin_for(options.shot);
    const float reach = region.reach() / (1 - 2 * margin);
    const glm::vec2 middle =
        region.middle() + 2 * reach * glm::vec2(options.crop.x, options.crop.y);
    const glm::vec2 farthest = glm::max(whole.high - middle, middle - whole.low);
    const bool cuts = std::max(farthest.x, farthest.y) > reach * options.crop.size;
    // A halo that the frame cuts off would show as a box too.
    const float fade = std::max(cuts ? cut_fade : 0, options.shot.passes.bloom > 0 ? margin : 0);
    return {cropped(cropped(wide, region.middle(), 1 / reach), options.crop), fade};
}

} // namespace

Result<Framing> frame_job(const Timeline& timeline, const Options& options, Reporter& reporter) {
    Result<Camera> camera = wide_camera(timeline, options.shot, reporter);
    if (!camera) return camera.error();
    if (options.shot.center || options.shot.height) return Framing{cropped(*camera, options.crop)};

    // Particles whose size is in pixels reach beyond their triangles.
    for (int widenings = 0;; ++widenings) {
        Coverage coverage;
        const Status drawn =
            draw_small(timeline, *camera, options.shot.renderer, Stage::framing, reporter,
                       [&](const Picture& picture) { coverage.add(picture); });
        if (!drawn) return drawn.error();
        if (coverage.whole().is_empty()) return Framing{cropped(*camera, options.crop)};
        if (!coverage.whole().touches_edge() || widenings == max_widenings)
            return frame_covered(*camera, coverage, options);
        camera = cropped(*camera, glm::vec2(0), 0.5F);
    }
}

Result<std::optional<FrameRange>> find_shown_frames(const Timeline& timeline,
                                                    const Options& options, Reporter& reporter) {
    Shot shot = options.shot;
    const int longer = std::max(shot.size.width, shot.size.height);
    // The answer is the same at any size of one shape, so a preview has the frames of its export.
    shot.size = {std::max(128 * shot.size.width / longer, 1),
                 std::max(128 * shot.size.height / longer, 1)};
    const Result<Camera> camera = wide_camera(timeline, shot, reporter);
    if (!camera) return camera.error();
    Coverage coverage;
    std::vector<Picture> pictures;
    const Status drawn = draw_small(timeline, *camera, shot.renderer, Stage::planning, reporter,
                                    [&](Picture picture) {
                                        coverage.add(picture);
                                        pictures.push_back(std::move(picture));
                                    });
    if (!drawn) return drawn.error();
    std::optional<FrameRange> shown;
    if (coverage.whole().is_empty()) return shown;
    const Region region =
        options.whole || shot.center || shot.height ? coverage.whole() : coverage.body();
    const float level = std::min(min_shown_level, coverage.peak() / 4);
    std::vector<float> shares(pictures.size());
    std::ranges::transform(pictures, shares.begin(),
                           [&](const Picture& one) { return share_shown(one, region, level); });
    const float enough = std::min(min_shown_share, std::ranges::max(shares) / 20);
    for (int frame = 0; frame < timeline.frames; ++frame) {
        if (shares[frame] >= enough) shown = FrameRange{shown ? shown->first : frame, frame};
    }
    return shown;
}

std::array<float, 2> place_of(Vec3 point, const Camera& camera) {
    const glm::vec4 clip = glm::make_mat4(camera.projection.data()) *
                           (glm::make_mat4(camera.view.data()) * glm::vec4(to_glm(point), 1));
    const glm::vec2 place = glm::vec2(clip.x, -clip.y) / (2 * clip.w) + 0.5F;
    if (clip.w > 0 && std::isfinite(place.x + place.y)) return {place.x, place.y};
    return {0.5F, 0.5F};
}

} // namespace motes::bake
