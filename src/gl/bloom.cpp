#include "gl/bloom.hpp"

#include <algorithm>
#include <cmath>

namespace motes::gl::detail {
namespace {

// The threshold applies to each pixel before any are averaged, so a spark has the same halo at any
// resolution. The excess eases in, and levels off so that no heap of particles floods the picture.
// It is squared, so that what is blurred is close to linear light.
constexpr const char* select_source = R"(
vec3 excess_at(vec2 at) {
    vec3 color = texel(first, at).rgb;
    float peak = peak_of(color);
    float over = max(peak - settings.z, 0.0);
    over *= over / (over + 0.25);
    color *= over / (1.0 + over / 3.0) / max(peak, 1e-4);
    return color * color;
}

void main() {
    vec2 d = settings.xy / 4.0;
    vec3 sum = excess_at(uv - d) + excess_at(uv + d) +
               excess_at(uv + vec2(d.x, -d.y)) + excess_at(uv + vec2(-d.x, d.y));
    fragment = vec4(sum / 4.0, 0.0);
}
)";

// These two are the dual filter of Marius Bjørge, "Bandwidth-Efficient Rendering", 2015.
constexpr const char* shrink_source = R"(
void main() {
    vec2 d = settings.xy / 2.0;
    fragment = (4.0 * texture(first, uv) + texture(first, uv - d) + texture(first, uv + d) +
                texture(first, uv + vec2(d.x, -d.y)) + texture(first, uv + vec2(-d.x, d.y))) / 8.0;
}
)";

// Alpha carries the weight of what the level holds already.
constexpr const char* grow_source = R"(
vec3 at(float x, float y) {
    return texture(first, uv + vec2(x, y) * settings.xy).rgb;
}

void main() {
    vec3 sum = at(-2.0, 0.0) + at(2.0, 0.0) + at(0.0, -2.0) + at(0.0, 2.0) +
               2.0 * (at(-1.0, -1.0) + at(1.0, -1.0) + at(-1.0, 1.0) + at(1.0, 1.0));
    fragment = vec4(sum * (settings.z / 12.0), settings.w);
}
)";

/// The share of the light that goes to this level and all wider ones. Each of the octaves below the
/// radius gets as much, wherever the levels fall among them, so resolution does not matter.
float share_from(std::size_t level, float radius_pixels) {
    constexpr float octaves = 4;
    if (level == 0) return 1;
    const float above = std::log2(std::max(radius_pixels, 1.0F)) - static_cast<float>(level) - 0.5F;
    return std::clamp(above / octaves, 0.0F, 1.0F);
}

/// Runs a pass into a level. Its first two settings are the size of a pixel there.
void run_into(const Target& level, const ScreenPass& pass, ScreenPass::Inputs inputs) {
    inputs.settings[0] = 1 / static_cast<float>(level.size().width);
    inputs.settings[1] = 1 / static_cast<float>(level.size().height);
    level.bind();
    pass.run(inputs);
}

} // namespace

Result<Bloom> Bloom::create(const Context& context) {
    auto select = ScreenPass::create(select_source, context);
    if (!select) return select.error();
    auto shrink = ScreenPass::create(shrink_source, context);
    if (!shrink) return shrink.error();
    auto grow = ScreenPass::create(grow_source, context);
    if (!grow) return grow.error();
    return Bloom(context, std::move(*select), std::move(*shrink), std::move(*grow));
}

Bloom::Bloom(Context context, ScreenPass select, ScreenPass shrink, ScreenPass grow)
    : context_(std::move(context)), select_(std::move(select)), shrink_(std::move(shrink)),
      grow_(std::move(grow)) {}

Status Bloom::resize(Viewport picture, std::size_t count) {
    levels_.resize(count);
    Viewport size = picture;
    for (Target& level : levels_) {
        size = {(size.width + 1) / 2, (size.height + 1) / 2};
        if (Status resized = level.resize(context_, size); !resized) return resized;
    }
    return {};
}

Result<GLuint> Bloom::spread(const Target& picture, float threshold, float radius) {
    const float radius_pixels = radius * static_cast<float>(picture.size().height);
    const auto share = [=](std::size_t level) { return share_from(level, radius_pixels); };
    std::size_t count = 1;
    while (share(count) > 0) ++count;
    if (const Status resized = resize(picture.size(), count); !resized) return resized.error();

    run_into(levels_[0], select_, {.first = picture.color(), .settings = {0, 0, threshold, 0}});
    for (std::size_t i = 1; i < count; ++i) {
        run_into(levels_[i], shrink_, {.first = levels_[i - 1].color()});
    }
    for (std::size_t i = count - 1; i > 0; --i) {
        const float gain = i == count - 1 ? share(i) : 1;
        run_into(levels_[i - 1], grow_,
                 {.first = levels_[i].color(),
                  .settings = {0, 0, gain, share(i - 1) - share(i)},
                  .blend = {.color_destination = GL_SRC_ALPHA}});
    }
    return levels_[0].color();
}

} // namespace motes::gl::detail
