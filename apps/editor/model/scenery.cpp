#include "model/scenery.hpp"

#include <motes/image.hpp>

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace motes::editor {
namespace {

constexpr std::string_view floor_source = "editor:floor";
constexpr std::size_t max_floor_lights = 32;
constexpr Vec3 figure_foot{-1.7F, 0, -0.6F};

/// An ellipsoid of the figure, by its middle and its full widths.
struct Limb {
    Vec3 at;
    Vec3 size;
};

constexpr auto limbs = std::to_array<Limb>({
    {{0, 1.68F, 0}, {0.19F, 0.24F, 0.21F}},
    {{0, 1.54F, 0}, {0.1F, 0.16F, 0.1F}},
    {{0, 1.41F, 0}, {0.46F, 0.2F, 0.2F}},
    {{0, 1.25F, 0}, {0.35F, 0.54F, 0.23F}},
    {{0, 0.96F, 0}, {0.34F, 0.3F, 0.23F}},
    // These have a twin on the other side.
    {{0.225F, 1.27F, 0}, {0.11F, 0.38F, 0.11F}},
    {{0.25F, 0.99F, 0.01F}, {0.09F, 0.36F, 0.09F}},
    {{0.26F, 0.8F, 0.02F}, {0.06F, 0.14F, 0.09F}},
    {{0.095F, 0.71F, 0}, {0.165F, 0.56F, 0.18F}},
    {{0.11F, 0.28F, 0}, {0.12F, 0.52F, 0.13F}},
    {{0.115F, 0.04F, 0.05F}, {0.1F, 0.08F, 0.26F}},
});

Texture texture_named(std::string_view source) {
    return {std::string(source), source_id(source)};
}

Sprite lying_square(Vec3 at, float width, Color color) {
    return {at, {width, 0, 0}, {0, 0, -width}, {0, 1, 0}, pack_color(color)};
}

} // namespace

std::optional<Color> color_of(Sky sky) {
    if (sky == Sky::studio) return std::nullopt;
    return sky == Sky::day ? Color{0.6F, 0.73F, 0.87F, 1} : Color{0.015F, 0.02F, 0.05F, 1};
}

SceneLight light_of(const SceneSettings& settings) {
    SceneLight light;
    const float bearing = glm::radians(settings.light_bearing);
    const float height = glm::radians(settings.light_height);
    light.direction = {-std::sin(bearing) * std::cos(height), -std::sin(height),
                       -std::cos(bearing) * std::cos(height)};
    if (settings.sky == Sky::day) {
        light.color = {0.95F, 0.89F, 0.78F};
        light.ambient = {0.46F, 0.5F, 0.58F};
    } else if (settings.sky == Sky::night) {
        light.color = {0.2F, 0.26F, 0.42F};
        light.ambient = {0.11F, 0.13F, 0.22F};
    }
    return light;
}

Result<Image> load_scenery_texture(std::string_view source) {
    if (source != floor_source) return load_texture(source);
    constexpr std::uint32_t side = 256;
    Image image{side, side};
    for (std::uint32_t i = 0; i < side * side; ++i) {
        const std::uint8_t level = (i % side < side / 2) == (i / side < side / 2) ? 255 : 226;
        image.pixels.insert(image.pixels.end(), {level, level, level, 255});
    }
    return image;
}

void Scenery::add_batch(std::span<const Sprite> records, Batch batch) {
    batch.data = records_.data() + records_.size();
    batch.stride = sizeof(Sprite);
    batch.count = records.size();
    records_.insert(records_.end(), records.begin(), records.end());
    if (!records.empty()) batches_.push_back(batch);
}

void Scenery::add_floor(const bake::View& view, Color color, std::span<const PointLight> lights) {
    static const Texture tiles = texture_named(floor_source);
    static const Texture glow = texture_named("builtin:soft");
    const float pair = 2 * std::pow(10.0F, std::floor(std::log10(view.height * 0.7F)));
    const float pairs = 2 * std::ceil(30 * view.height / pair);
    // It lies a little low, so that what lies on the ground shows.
    const Vec3 middle{std::round(view.target.x / pair) * pair, -view.height / 1000,
                      std::round(view.target.z / pair) * pair};
    Sprite floor = lying_square(middle, pair * pairs, color);
    floor.frame = floor.next_frame = {0, 0, pairs, pairs};
    if (view.flat) {
        // From the front it is a bank of earth, behind everything.
        floor.position = {middle.x, -pair * pairs / 2, -view.height};
        floor.up = {0, pair * pairs, 0};
    } else if (view.target.y + view.axes().back.y * view.height / (2 * view.slope()) < 0) {
        return;
    }
    add_batch({&floor, 1}, {.texture = &tiles,
                            .blend = blend::alpha,
                            .layout = Layout::sprite,
                            .material = {.repeat = true, .solid = true, .lighting = 1}});
    std::vector<Sprite> pools;
    for (const PointLight& light : lights.first(std::min(lights.size(), max_floor_lights))) {
        const float share = 1 - std::abs(light.position.y) / light.range;
        if (share <= 0 || view.flat) continue;
        const float radius = light.range * std::sqrt(share * (2 - share));
        const Color lit{light.color.r, light.color.g, light.color.b, share / 2};
        pools.push_back(lying_square({light.position.x, 0, light.position.z}, 2 * radius, lit));
    }
    add_batch(pools, {.texture = &glow, .blend = blend::add, .layout = Layout::sprite});
}

void Scenery::add_figure(bool has_shadow) {
    static const Texture white = texture_named("builtin:white");
    static const Texture soft = texture_named("builtin:soft");
    static const MeshName ball{"builtin:sphere", source_id("builtin:sphere")};
    const Sprite shadow = lying_square(figure_foot, 1.1F, {0, 0, 0, 0.6F});
    if (has_shadow)
        add_batch({&shadow, 1},
                  {.texture = &soft, .blend = blend::alpha, .layout = Layout::sprite});
    std::vector<Sprite> parts;
    for (const auto& [at, size] : limbs) {
        for (const float side : {1.0F, -1.0F}) {
            if (side < 0 && at.x == 0) continue;
            parts.push_back({{figure_foot.x + side * at.x, at.y, figure_foot.z + at.z},
                             {size.x, 0, 0},
                             {0, size.y, 0},
                             {0, 0, size.z},
                             pack_color({0.55F, 0.57F, 0.62F, 1})});
        }
    }
    add_batch(parts, {.texture = &white,
                      .blend = blend::alpha,
                      .layout = Layout::mesh,
                      .material = {.solid = true, .lighting = 1, .fog = 0},
                      .mesh = &ball});
}

DrawList Scenery::build(const SceneSettings& settings, const bake::View& view,
                        std::span<const PointLight> lights) {
    records_.clear();
    batches_.clear();
    records_.reserve(2 * limbs.size() + max_floor_lights + 2); // The batches point into it.
    if (settings.floor) {
        add_floor(view,
                  settings.sky == Sky::studio ? Color{0.2F, 0.205F, 0.225F}
                                              : Color{0.42F, 0.41F, 0.37F},
                  lights);
    }
    if (settings.figure) add_figure(!batches_.empty() && !view.flat);
    return {batches_};
}

} // namespace motes::editor
