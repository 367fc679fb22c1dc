#pragma once

#include <motes/math.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

// The functions that built-in textures are painted from. x and y run from -1 to 1, with +y up. Most
// give an opacity, and a few a shade of grey.
namespace motes::detail::design {

inline constexpr std::uint32_t side = 128; ///< Of a texture, or of one of its frames.
inline constexpr float texel = 2.0F / side;

/// 0 at `from` and 1 at `to`, with no corner at either.
inline float ramp(float from, float to, float value) {
    const float t = std::clamp((value - from) / (to - from), 0.0F, 1.0F);
    return t * t * (3 - 2 * t);
}

/// 1 at no distance, and about a third at `width`.
inline float bell(float distance, float width) {
    return std::exp(-distance * distance / (width * width));
}

// figures.cpp
float soft(float x, float y);
float glow(float x, float y);
float disc(float x, float y);
float solid(float x, float y);
float ring(float x, float y);
float spark(float x, float y);
float streak(float x, float y);
float star(float x, float y);
float snowflake(float x, float y);
float plus(float x, float y);
float leaf(float x, float y);
float leaf_shade(float x, float y);
float bubble(float x, float y);
float runes(float x, float y);

// vapours.cpp. In a flipbook, t runs from 0 up to 1.
float smoke(float x, float y);
float cloud(float x, float y);
float cloud_shade(float x, float y);
float flame(float x, float y);
float swirl(float x, float y);
float splash(float x, float y);
float billow(float x, float y, float t);
float billow_shade(float x, float y, float t);
float blaze(float x, float y, float t);

// bands.cpp. Their left and right edges meet.
float beam(float x, float y);
float wisps(float x, float y);
float edge(float x, float y);

/// The way that a texel of a normal map leans, from -1 to 1.
struct Slope {
    float x = 0;
    float y = 0;
};

// distortions.cpp
Slope haze(float x, float y);
Slope outward(float x, float y);
float wave(float x, float y);

// vapours.cpp
Slope cloud_slope(float x, float y);
Slope billow_motion(float x, float y, float t);

// patterns.cpp. All their opposite edges meet, but for those of `gradient`.
float noise(float x, float y);
float cells(float x, float y);
float hex(float x, float y);
float gradient(float x, float y);
float glyphs(float x, float y);
Slope flow(float x, float y);
Slope bumps(float x, float y);

/// In puff.cpp: all the texels of one of a pair of six-way lightmaps, with the top row first.
std::vector<Color> six_way_puff(bool positive);

} // namespace motes::detail::design
