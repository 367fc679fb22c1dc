#include "gl/bloom.hpp"
#include "gl/clip_space.hpp"
#include "gl/screen_pass.hpp"
#include "gl/target.hpp"

#include <motes/gl_post.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

namespace motes::gl {
namespace {

using detail::ScreenPass;
using detail::Target;

// The brighter of the present light and the faded past: what stands still does not change, and the
// frame rate does not matter. Only light above the background lingers, or that would cover smoke.
// With the flag, the present hides the past by its alpha.
constexpr const char* linger_source = R"(
void main() {
    fragment = texel(first, uv);
    vec3 present = max(fragment.rgb - settings.rgb, 0.0);
    vec3 past = (texel(second, uv).rgb - settings.rgb) * settings.a;
    fragment.rgb += max(past - present, 0.0) * (flag ? max(1.0 - fragment.a, 0.0) : 1.0);
}
)";

// A colour n times too bright is n screened layers of its hue, and a little of it spills into the
// channels that it lacks. So orange passes through yellow, and even pure blue ends in white.
//
// The halo adds as linear light, with a square for sRGB's curve. So it carries far into the dark,
// and does not wash out what is bright.
constexpr const char* compose_source = R"(
vec3 tone_map(vec3 color) {
    float peak = peak_of(color);
    if (peak <= 1.0) return color;
    vec3 lack = pow(max(1.0 - color / peak, 1e-6), vec3(peak));
    return 1.0 - lack * exp(-0.1 * dot(max(color - 1.0, 0.0), vec3(1.0, 2.0, 1.0)));
}

vec3 add_light(vec3 color, vec3 light) {
    const float toe = 0.055;
    return sqrt((color + toe) * (color + toe) + light) - toe;
}

float brightness(vec2 at) {
    return dot(min(texel(first, at).rgb, 1.0), vec3(0.3, 0.55, 0.15));
}

// As FXAA does: finds which way an edge runs, and blurs along it.
vec4 smoothed(vec4 here) {
    vec2 pixel = 1.0 / vec2(textureSize(first, 0));
    vec2 low = max(uv - pixel, 0.0);
    vec2 high = uv + pixel;
    vec4 near = vec4(brightness(low), brightness(vec2(high.x, low.y)),
                     brightness(vec2(low.x, high.y)), brightness(high));
    vec2 rise = vec2(near.y + near.w - near.x - near.z, near.z + near.w - near.x - near.y);
    vec2 steep = abs(rise);
    if (max(steep.x, steep.y) < 0.06) return here;
    vec2 along = vec2(-rise.y, rise.x) / max(steep.x, steep.y) * pixel;
    vec4 sum = textureLod(first, uv + 0.5 * along, 0.0) + textureLod(first, uv - 0.5 * along, 0.0) +
               textureLod(first, uv + 1.5 * along, 0.0) + textureLod(first, uv - 1.5 * along, 0.0);
    return any(isnan(sum)) ? here : clamp(sum / 4.0, 0.0, 60000.0);
}

void main() {
    fragment = texel(first, uv);
    if (settings.z > 0.0) fragment = smoothed(fragment);
    fragment.a = min(fragment.a, 1.0);
    if (settings.x > 0.0) {
        fragment.rgb = add_light(fragment.rgb, 2.5 * settings.x * texture(second, uv).rgb);
    }
    if (settings.y > 0.0) fragment.rgb = tone_map(fragment.rgb);
}
)";

constexpr detail::BlendState lay_over{.color_destination = GL_ONE_MINUS_SRC_ALPHA,
                                      .alpha_destination = GL_ONE_MINUS_SRC_ALPHA};

template <class Number>
Number usable(Number value) {
    return std::isfinite(value) && value > 0 ? value : 0;
}

Error not_begun() {
    return Error{"the half-float picture has not begun; call Post::begin first"};
}

} // namespace

struct Post::State {
    detail::Context context;
    ScreenPass linger;
    ScreenPass compose;
    detail::Bloom bloom;
    Target scene{};
    Target depth_copy{};
    Target lingering{}; ///< The last frame, with its afterimages.
    Target spare{};     ///< Takes turns with it.
    bool has_past = false;
    std::array<float, 4> background{};         ///< Premultiplied.
    std::optional<detail::Destination> host{}; ///< From `begin` to `end`.

    Status clear_scene(Viewport size) {
        const detail::DrawScope draw(context);
        const detail::TargetScope targets;
        if (Status resized = scene.resize(context, size, Target::Planes::both); !resized)
            return resized;
        scene.bind();
        const GLuint stencil_mask = detail::get_name(GL_STENCIL_WRITEMASK);
        glStencilMaskSeparate(GL_FRONT, ~0U);
        glDepthMask(GL_TRUE);
        glClearBufferfv(GL_COLOR, 0, background.data());
        glClearBufferfi(GL_DEPTH_STENCIL, 0, detail::farthest_depth(), 0);
        glStencilMaskSeparate(GL_FRONT, stencil_mask);
        return {};
    }

    /// Leaves the scene with its afterimages in `lingering`.
    Status add_afterimages(const PostOptions& options, double dt) {
        if (Status resized = spare.resize(context, scene.size()); !resized) return resized;
        const bool continues = has_past && lingering.size() == scene.size();
        const auto kept =
            static_cast<float>(continues ? std::pow(0.1, dt / options.afterimage_seconds) : 0);
        spare.bind();
        linger.run({.first = scene.color(),
                    .second = (continues ? lingering : scene).color(),
                    .settings = {background[0], background[1], background[2], kept},
                    .flag = options.cover_afterimages});
        std::swap(spare, lingering);
        return {};
    }

    /// Runs the passes that draw into targets of their own, and gives the last one's inputs.
    Result<ScreenPass::Inputs> prepare(const PostOptions& options, double dt) {
        const detail::TargetScope targets;
        const bool lingers = usable(options.afterimage_seconds) > 0;
        if (lingers) {
            const Status added = add_afterimages(options, usable(dt));
            if (!added) return added.error();
        }
        has_past = lingers;
        const Target& picture = lingers ? lingering : scene;
        ScreenPass::Inputs inputs{.first = picture.color(),
                                  .settings = {usable(options.bloom), options.tone_map ? 1.0F : 0,
                                               options.smooth_edges ? 1.0F : 0},
                                  .blend = lay_over};
        if (usable(options.bloom) == 0) return inputs;
        const float threshold = std::max(
            {usable(options.bloom_threshold), background[0], background[1], background[2]});
        const auto halo =
            bloom.spread(picture, threshold, std::min(usable(options.bloom_radius), 1.0F));
        if (!halo) return halo.error();
        inputs.second = *halo;
        return inputs;
    }
};

Result<Post> Post::create() {
    const Result<detail::Context> context = detail::current_context();
    if (!context) return context.error();
    if (const Status floats = detail::check_half_floats(); !floats) return floats.error();
    auto linger = ScreenPass::create(linger_source, *context);
    if (!linger) return linger.error();
    auto compose = ScreenPass::create(compose_source, *context);
    if (!compose) return compose.error();
    auto bloom = detail::Bloom::create(*context);
    if (!bloom) return bloom.error();
    return Post(std::make_unique<State>(
        State{*context, std::move(*linger), std::move(*compose), std::move(*bloom)}));
}

Post::Post(std::unique_ptr<State> state) : state_(std::move(state)) {}
Post::Post(Post&& other) noexcept = default;
Post& Post::operator=(Post&& other) noexcept = default;
Post::~Post() = default;

Status Post::begin(Color background) {
    if (Status current = state_->context.check_current(); !current) return current;
    if (state_->host)
        return Error{"the half-float picture has begun already; call Post::end first"};
    const float alpha = std::min(usable(background.a), 1.0F);
    state_->background = {usable(background.r) * alpha, usable(background.g) * alpha,
                          usable(background.b) * alpha, alpha};
    const auto host = detail::Destination::current();
    if (Status cleared = state_->clear_scene({host.viewport[2], host.viewport[3]}); !cleared) {
        return cleared;
    }
    state_->host = host;
    state_->scene.bind();
    return {};
}

Result<std::uint32_t> Post::copy_depth() {
    if (const Status current = state_->context.check_current(); !current) return current.error();
    if (!state_->host) return not_begun();
    const detail::DrawScope draw(state_->context);
    const detail::TargetScope targets;
    Target& copy = state_->depth_copy;
    const Status resized =
        copy.resize(state_->context, state_->scene.size(), Target::Planes::depth);
    if (!resized) return resized.error();
    glBindFramebuffer(GL_READ_FRAMEBUFFER, state_->scene.framebuffer());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, copy.framebuffer());
    const auto [width, height] = copy.size();
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    return copy.depth();
}

Status Post::end(const PostOptions& options, double dt) {
    if (Status current = state_->context.check_current(); !current) return current;
    if (!state_->host) return not_begun();
    std::exchange(state_->host, std::nullopt)->bind();
    const detail::ScreenScope scope(state_->context);
    const auto inputs = state_->prepare(options, dt);
    if (!inputs) return inputs.error();
    state_->compose.run(*inputs);
    return {};
}

void Post::forget_afterimages() {
    state_->has_past = false;
}

} // namespace motes::gl
