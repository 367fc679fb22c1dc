#include "bake/whole_view.hpp"

#include "bake/frame_range.hpp"
#include "bake/framing.hpp"
#include "bake/vectors.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace motes::bake {
namespace {

constexpr float least_visible = 2.0F / 255;
constexpr int most_widenings = 4;

/// A part of the picture, in coordinates from -1 to 1 with y up.
struct Region {
    glm::vec2 low{1};
    glm::vec2 high{-1};

    [[nodiscard]] bool is_empty() const { return low.x > high.x; }
    [[nodiscard]] bool touches_edge() const {
        return std::max({-low.x, -low.y, high.x, high.y}) >= 1;
    }

    void add_visible(const Picture& picture) {
        const glm::vec2 size(picture.size.width, picture.size.height);
        const float* pixel = picture.parts.data();
        for (int y = picture.size.height - 1; y >= 0; --y) {
            for (int x = 0; x < picture.size.width; ++x, pixel += 4) {
                if (*std::max_element(pixel, pixel + 4) < least_visible) continue;
                low = glm::min(low, 2.0F * glm::vec2(x, y) / size - 1.0F);
                high = glm::max(high, 2.0F * glm::vec2(x + 1, y + 1) / size - 1.0F);
            }
        }
    }
};

/// The view that holds every triangle of every frame.
Result<View> enclose_triangles(const Timeline& timeline, const Shot& shot, Reporter& reporter) {
    const View direction = direction_of(shot, timeline.take.effect.expanded());
    const auto [right, up, back] = direction.axes();
    const glm::vec3 velocity = to_glm(timeline.camera_velocity);
    const glm::vec3 drift{glm::dot(velocity, to_glm(right)), glm::dot(velocity, to_glm(up)),
                          glm::dot(velocity, to_glm(back))};
    Enclosure enclosure(direction, shot.size);
    SpotFinder finder(direction);
    PreSimulation simulation = timeline.pre_simulate(reporter.go_on());
    for (int frame = 0; frame < timeline.frames + timeline.fade_frames; ++frame) {
        const double seconds = timeline.time_of(frame);
        simulation.run_to(seconds);
        if (const Status going = reporter.check(); !going) return going.error();
        for (const Spot& spot : finder.find(simulation)) {
            if (spot.strength < least_visible / 4) continue;
            enclosure.add(spot, -drift * static_cast<float>(seconds));
        }
    }
    return enclosure.view().value_or(direction);
}

/// Draws all the frames small, to see what the textures leave of the triangles.
Result<Region> find_visible(const Timeline& timeline, const Camera& camera, Reporter& reporter) {
    const glm::vec2 size(camera.viewport.width, camera.viewport.height);
    const float longer = std::max(size.x, size.y);
    const glm::ivec2 small = glm::max(size * (std::clamp(longer, 128.0F, 256.0F) / longer), 16.0F);
    const RangeSettings settings{.render_settings = {.camera = camera,
                                                     .background = {0, 0, 0, 0},
                                                     .velocity = timeline.camera_velocity},
                                 .size = {small.x, small.y},
                                 .range = {0, timeline.frames - 1},
                                 .stage = Stage::framing};
    Region region;
    const Status drawn = draw_range(timeline, settings, reporter, [&](int, const Picture& picture) {
        region.add_visible(picture);
        return Status{};
    });
    if (!drawn) return drawn.error();
    return region;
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

} // namespace

float margin_for(const Shot& shot) {
    const auto shorter = static_cast<float>(std::min(shot.size.width, shot.size.height));
    return std::clamp(1.5F / shorter, shot.passes.bloom > 0 ? 0.12F : 0.02F, 0.25F);
}

Result<Camera> frame_whole(const Timeline& timeline, const Shot& shot, Reporter& reporter) {
    Result<View> view = direction_of(shot, timeline.take.effect.expanded());
    if (!shot.center || !shot.height) view = enclose_triangles(timeline, shot, reporter);
    if (!view) return view.error();
    Camera camera = overruled(*view, shot).camera(shot.size);
    if (shot.center || shot.height) return camera;

    // Particles whose size is in pixels reach beyond their triangles.
    for (int widenings = 0;; ++widenings) {
        const auto region = find_visible(timeline, camera, reporter);
        if (!region) return region.error();
        if (region->is_empty()) return camera;
        if (!region->touches_edge() || widenings == most_widenings) {
            const glm::vec2 half = (region->high - region->low) / 2.0F;
            const float zoom = (1 - 2 * margin_for(shot)) / std::max(half.x, half.y);
            return cropped(camera, region->low + half, zoom);
        }
        camera = cropped(camera, glm::vec2(0), 0.5F);
    }
}

std::array<float, 2> place_of(Vec3 point, const Camera& camera) {
    const glm::vec4 clip = glm::make_mat4(camera.projection.data()) *
                           (glm::make_mat4(camera.view.data()) * glm::vec4(to_glm(point), 1));
    const glm::vec2 place = glm::vec2(clip.x, -clip.y) / (2 * clip.w) + 0.5F;
    if (clip.w > 0 && std::isfinite(place.x + place.y)) return {place.x, place.y};
    return {0.5F, 0.5F};
}

} // namespace motes::bake
