#include <motes/texture.hpp>

#include "core/texture/designs.hpp"

#include <motes/math.hpp>

#include <array>

namespace motes {
namespace {

using namespace detail::design;

template <auto opacity, auto shade = solid>
Color grey(float x, float y, float /*t*/) {
    const float level = shade(x, y);
    return {level, level, level, opacity(x, y)};
}

template <auto opacity, auto... shade>
Color animated(float x, float y, float t) {
    const float level = (1.0F * ... * shade(x, y, t));
    return {level, level, level, opacity(x, y, t)};
}

template <auto slope, auto opacity>
Color normal_map(float x, float y, float /*t*/) {
    const Slope lean = slope(x, y);
    return {(lean.x + 1) / 2, (lean.y + 1) / 2, 1, opacity(x, y)};
}

/// Opaque, with its pattern in the grey level.
template <auto level>
Color opaque(float x, float y, float /*t*/) {
    const float grey = level(x, y);
    return {grey, grey, grey, 1};
}

/// The byte 128 stands for 0.
Color signed_color(float x, float y, float z) {
    const auto level = [](float part) { return (128 + 127 * std::clamp(part, -1.0F, 1.0F)) / 255; };
    return {level(x), level(y), level(z), 1};
}

template <auto way>
Color vectors(float x, float y, float t) {
    Slope found;
    if constexpr (requires { way(x, y); }) {
        found = way(x, y);
    } else {
        found = way(x, y, t);
    }
    return signed_color(found.x, found.y, 0);
}

template <auto slope>
Color normals(float x, float y, float /*t*/) {
    const Slope lean = slope(x, y);
    const float length = std::sqrt(lean.x * lean.x + lean.y * lean.y + 1);
    return signed_color(lean.x / length, lean.y / length, 1 / length);
}

template <bool positive>
std::vector<Color> lightmaps() {
    return six_way_puff(positive);
}

enum class Border : std::uint8_t {
    clear, ///< So that a quad has no visible edge.
    painted,
};

struct Design {
    BuiltinTexture texture;
    Color (*color)(float x, float y, float t);
    std::uint32_t cells = 1; ///< Along each side of a flipbook.
    std::uint32_t side = detail::design::side;
    Border border = Border::clear;
    std::uint32_t aspect = 1;                ///< Its width over its height.
    std::vector<Color> (*whole)() = nullptr; ///< In place of `color`, gives all its texels at once.
};

constexpr auto designs = std::to_array<Design>({
    {{"builtin:soft", "A round blob that fades evenly to its edge"}, grey<soft>},
    {{"builtin:glow", "A bright point with a wide halo"}, grey<glow>},
    {{"builtin:disc", "A filled circle"}, grey<disc>},
    {{"builtin:square", "A filled square"}, grey<solid>},
    {{"builtin:ring", "A thin circle with a haze inside it, like a shock wave"}, grey<ring>},
    {{"builtin:spark", "A glint with four long rays"}, grey<spark>},
    {{"builtin:streak", "An upright dash that tapers at both ends; lengthen it by `stretch`"},
     grey<streak>},
    {{"builtin:star", "A filled star with five points"}, grey<star>},
    {{"builtin:smoke", "A ragged puff"}, grey<smoke>},
    {{"builtin:cloud", "A dense, billowing puff, lit from above"}, grey<cloud, cloud_shade>},
    {{"builtin:flame", "A tongue of fire that points up"}, grey<flame>},
    {{"builtin:snowflake", "A crystal with six branched arms"}, grey<snowflake>},
    {{"builtin:plus", "A cross with a halo, as for healing"}, grey<plus>},
    {{"builtin:leaf", "A veined leaf that points up"}, grey<leaf, leaf_shade>},
    {{"builtin:bubble", "A clear ball with a bright rim"}, grey<bubble>},
    {{"builtin:runes", "A magic circle"}, grey<runes>, 1, 2 * side},
    {{"builtin:swirl", "Wisps that spiral inward"}, grey<swirl>, 1, 2 * side},
    {{"builtin:splash", "A ragged burst of spikes"}, grey<splash>},
    {{"builtin:billow", "A flipbook of 4 by 4: a puff that rolls and comes apart"},
     animated<billow, billow_shade>,
     4},
    {{"builtin:blaze", "A flipbook of 4 by 4: a flame that flickers in a loop"},
     animated<blaze>,
     4},
    {{"builtin:white", "Plain white, to its edges"}, grey<solid>, 1, 4, Border::painted},
    {{"builtin:beam", "For ribbons: a bright line with a glow"},
     grey<beam>,
     1,
     side,
     Border::painted},
    {{"builtin:wisps", "For ribbons: streaks of vapour that repeat from left to right"},
     grey<wisps>,
     1,
     2 * side,
     Border::painted},
    {{"builtin:edge", "For ribbons: a sharp top edge that fades downward in streaks"},
     grey<edge>,
     1,
     2 * side,
     Border::painted},
    {{"builtin:haze", "For distortion: a round patch of shimmer"}, normal_map<haze, soft>},
    {{"builtin:wave", "For distortion: a ring that pushes outward"}, normal_map<outward, wave>},
    {{"builtin:noise",
      "For materials: opaque grey clouds that tile, with all levels about equally common"},
     opaque<noise>,
     1,
     2 * side,
     Border::painted},
    {{"builtin:cells", "For materials: a net of bright veins that tiles, like light under water"},
     grey<cells>,
     1,
     2 * side,
     Border::painted},
    {{"builtin:hex", "For materials: a honeycomb that tiles, seven cells across"},
     grey<hex>,
     1,
     2 * side,
     Border::painted},
    {{"builtin:gradient", "For materials: opaque at the left, fading evenly to the right"},
     grey<gradient>,
     1,
     side,
     Border::painted},
    {{"builtin:glyphs", "For rings and ribbons: four runes in a row, four times as wide as high"},
     grey<glyphs>,
     1,
     4 * side,
     Border::painted,
     4},
    {{"builtin:flow", "For `flow`: pushes that wander, and tile"},
     vectors<flow>,
     1,
     side,
     Border::painted},
    {{"builtin:bumps", "For `normal_map`: rough cobbles that tile"},
     normals<bumps>,
     1,
     2 * side,
     Border::painted},
    {{"builtin:cloud_normal", "For `normal_map`: the lumps of `builtin:cloud`"},
     normals<cloud_slope>,
     1,
     side,
     Border::painted},
    {{"builtin:billow_motion",
      "For `motion_vectors`: those of `builtin:billow`, at a `strength` of 0.02"},
     vectors<billow_motion>,
     4,
     side / 4,
     Border::painted},
    {{"builtin:puff_positive", "For `six_way`: a puff lit from the right, the top and the back"},
     nullptr,
     1,
     side,
     Border::clear,
     1,
     lightmaps<true>},
    {{"builtin:puff_negative", "For `six_way`: the same from the left, the bottom and the front"},
     nullptr,
     1,
     side,
     Border::clear,
     1,
     lightmaps<false>},
});

constexpr auto textures = [] {
    std::array<BuiltinTexture, designs.size()> list{};
    std::ranges::transform(designs, list.begin(), [](const Design& design) {
        return BuiltinTexture{design.texture.source, design.texture.help, design.cells};
    });
    return list;
}();

std::uint8_t to_byte(float level) {
    return static_cast<std::uint8_t>(std::lround(255 * std::clamp(level, 0.0F, 1.0F)));
}

Image paint(const Design& design) {
    const std::uint32_t width = design.cells * design.side;
    const std::uint32_t height = width / design.aspect;
    Image image{width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
    const auto place = [&](std::uint32_t i) {
        return (static_cast<float>(i % design.side) + 0.5F) * 2 / static_cast<float>(design.side) -
               1;
    };
    const auto outermost = [&](std::uint32_t i) {
        return i % design.side % (design.side - 1) == 0;
    };
    const std::vector<Color> whole =
        design.whole != nullptr ? design.whole() : std::vector<Color>();
    std::uint8_t* pixel = image.pixels.data();
    for (std::uint32_t row = 0; row < height; ++row) {
        for (std::uint32_t column = 0; column < width; ++column) {
            const std::uint32_t frame = row / design.side * design.cells + column / design.side;
            Color color =
                !whole.empty()
                    ? whole[row * width + column]
                    : design.color(place(column), -place(row * design.aspect + design.aspect / 2),
                                   static_cast<float>(frame) /
                                       static_cast<float>(design.cells * design.cells));
            if (design.border == Border::clear && (outermost(row) || outermost(column)))
                color.a = 0;
            for (const float part : {color.r, color.g, color.b, color.a}) *pixel++ = to_byte(part);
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
