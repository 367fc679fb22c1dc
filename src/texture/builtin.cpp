#include <motes/texture.hpp>

#include "texture/value_noise.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

// A function gives each texture's opacity, and another its shade if it is not plain white. x and y
// run from -1 to 1, with +y up.
namespace motes {
namespace {

using detail::fractal_noise;
using detail::lump_noise;

constexpr std::uint32_t side = 128;
constexpr float texel = 2.0F / side;

/// 0 at `from` and 1 at `to`, with no corner at either.
float ramp(float from, float to, float value) {
    const float t = std::clamp((value - from) / (to - from), 0.0F, 1.0F);
    return t * t * (3 - 2 * t);
}

/// 1 at no distance, and about a third at `width`.
float bell(float distance, float width) {
    return std::exp(-distance * distance / (width * width));
}

float soft(float x, float y) {
    const float r = std::hypot(x, y);
    return bell(r, 0.56F) * ramp(1, 0.55F, r);
}

float glow(float x, float y) {
    const float r = std::hypot(x, y);
    return 1.1F / (1 + 22 * r * r) * ramp(1, 0.15F, r);
}

float disc(float x, float y) {
    return ramp(1 - texel / 2, 1 - 2.5F * texel, std::hypot(x, y));
}

float solid(float /*x*/, float /*y*/) {
    return 1;
}

float ring(float x, float y) {
    const float r = std::hypot(x, y);
    const float offset = r - 0.84F;
    return (0.75F * bell(offset, 0.04F) + 0.3F * bell(offset, offset < 0 ? 0.2F : 0.08F)) *
           ramp(1, 0.9F, r);
}

/// A pair of opposite rays that taper from the middle.
float rays(float along, float across, float length) {
    const float left = std::max(1 - std::abs(along) / length, 0.0F);
    return left * bell(across, 0.012F + 0.07F * left * left);
}

float spark(float x, float y) {
    const float u = (x + y) / std::numbers::sqrt2_v<float>;
    const float v = (x - y) / std::numbers::sqrt2_v<float>;
    return 0.7F * glow(x, y) + rays(x, y, 1) + rays(y, x, 1) +
           0.4F * (rays(u, v, 0.55F) + rays(v, u, 0.55F));
}

float streak(float x, float y) {
    const float taper = std::max(1 - y * y, 0.0F);
    return taper * bell(x, 0.1F + 0.18F * taper) * ramp(1, 0.7F, std::abs(x));
}

/// A point's place beside the nearest of several arms, of which the first points up.
struct ArmPlace {
    float along;
    float across; ///< Never negative.
};

ArmPlace nearest_arm(float x, float y, float arms) {
    const float angle = std::remainder(std::atan2(x, y), 2 * std::numbers::pi_v<float> / arms);
    const float r = std::hypot(x, y);
    return {r * std::cos(angle), r * std::abs(std::sin(angle))};
}

float star(float x, float y) {
    const auto [along, across] = nearest_arm(x, y, 5);
    const float outside = 0.39F * (along - 0.96F) + 0.92F * across;
    return ramp(texel, -texel, outside);
}

float smoke(float x, float y) {
    const float billow = fractal_noise(2.3F * x + 7.1F, 2.3F * y + 3.4F);
    const float grain = fractal_noise(3.1F * x + 21.7F, 3.1F * y + 11.2F);
    const float r = std::hypot(x, y);
    return ramp(0.9F, 0.1F, r + 0.65F * (0.5F - billow)) * ramp(1, 0.75F, r) *
           (0.4F + 0.8F * grain);
}

/// A heap of round lumps, large and small, seen from the front: how far it stands out.
float cloud_relief(float x, float y) {
    const float dome = 0.62F - 1.25F * (x * x + y * y) +
                       0.8F * (fractal_noise(1.6F * x + 2.6F, 1.6F * y + 6.4F) - 0.5F);
    return dome + 0.3F * lump_noise(2.1F * x + 5.3F, 2.1F * y + 1.7F) +
           0.12F * lump_noise(4.7F * x + 11.9F, 4.7F * y + 8.2F) +
           0.1F * fractal_noise(6 * x + 3.3F, 6 * y + 17.4F) - 0.17F;
}

float cloud(float x, float y) {
    return ramp(-0.25F, 0.75F, cloud_relief(x, y)) * ramp(1, 0.8F, std::hypot(x, y));
}

float cloud_shade(float x, float y) {
    constexpr float reach = 0.07F;
    const float fall = (cloud_relief(x, y - reach) - cloud_relief(x, y + reach)) / (2 * reach);
    return 0.68F + 0.32F * std::tanh(0.6F * fall);
}

float flame(float x, float y) {
    const float height = (y + 1) / 2;
    const float across = x + 0.16F * height * std::sin(8.5F * height);
    const float half_width = 0.02F + 1.75F * std::sqrt(height) * std::pow(1 - height, 1.1F);
    const float tongues = fractal_noise(2.8F * across + 13.3F, 0.7F * y + 2.8F);
    const float depth = 1 - std::abs(across) / half_width + 3 * height * (tongues - 0.6F);
    // A flame is a thin sheet, and so is brightest where it is seen edge on.
    const float sheet = 0.45F + 0.55F * bell(depth - 0.3F, 0.22F);
    return ramp(0, 0.38F, depth) * sheet * ramp(0, 0.5F, height) * ramp(1, 0.7F, height);
}

float snowflake(float x, float y) {
    const ArmPlace place = nearest_arm(x, y, 6);
    const auto distance_to = [place](float root, float length, float cosine, float sine) {
        const float along = place.along - root;
        const float t = std::clamp(along * cosine + place.across * sine, 0.0F, length);
        return std::hypot(along - t * cosine, place.across - t * sine);
    };
    const float distance =
        std::min({distance_to(0, 0.9F, 1, 0), distance_to(0.24F, 0.22F, -0.5F, 0.866F),
                  distance_to(0.42F, 0.26F, 0.6F, 0.8F), distance_to(0.65F, 0.17F, 0.6F, 0.8F)});
    return ramp(0.05F, 0.02F, distance) + 0.25F * soft(x, y);
}

struct Design {
    BuiltinTexture texture;
    float (*opacity)(float x, float y);
    float (*shade)(float x, float y) = solid;
};

constexpr auto designs = std::to_array<Design>({
    {{"builtin:soft", "A round blob that fades evenly to its edge"}, soft},
    {{"builtin:glow", "A bright point with a wide halo"}, glow},
    {{"builtin:disc", "A filled circle"}, disc},
    {{"builtin:square", "A filled square"}, solid},
    {{"builtin:ring", "A thin circle with a haze inside it, like a shock wave"}, ring},
    {{"builtin:spark", "A glint with four long rays"}, spark},
    {{"builtin:streak", "An upright dash that tapers at both ends; lengthen it by aspect"}, streak},
    {{"builtin:star", "A filled star with five points"}, star},
    {{"builtin:smoke", "A ragged puff"}, smoke},
    {{"builtin:cloud", "A dense, billowing puff, lit from above"}, cloud, cloud_shade},
    {{"builtin:flame", "A tongue of fire that points up"}, flame},
    {{"builtin:snowflake", "A crystal with six branched arms"}, snowflake},
});

constexpr auto textures = [] {
    std::array<BuiltinTexture, designs.size()> list{};
    std::ranges::transform(designs, list.begin(), &Design::texture);
    return list;
}();

std::uint8_t to_byte(float level) {
    return static_cast<std::uint8_t>(std::lround(255 * std::clamp(level, 0.0F, 1.0F)));
}

/// The outermost texels stay clear, so that a quad has no visible edge.
Image paint(const Design& design) {
    Image image{side, side, std::vector<std::uint8_t>(std::size_t{4} * side * side)};
    for (std::size_t row = 0; row < side; ++row) {
        for (std::size_t column = 0; column < side; ++column) {
            const bool border = row % (side - 1) == 0 || column % (side - 1) == 0;
            const float x = (static_cast<float>(column) + 0.5F) * texel - 1;
            const float y = 1 - (static_cast<float>(row) + 0.5F) * texel;
            std::uint8_t* pixel = &image.pixels[4 * (row * side + column)];
            std::fill_n(pixel, 3, to_byte(design.shade(x, y)));
            pixel[3] = border ? 0 : to_byte(design.opacity(x, y));
        }
    }
    return image;
}

} // namespace

std::span<const BuiltinTexture> builtin_textures() {
    return textures;
}

std::optional<Image> generate_texture(std::string_view source) {
    for (const Design& design : designs) {
        if (design.texture.source == source) return paint(design);
    }
    return std::nullopt;
}

} // namespace motes
