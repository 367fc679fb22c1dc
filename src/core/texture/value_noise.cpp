#include "core/texture/value_noise.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <numeric>

namespace motes::detail {
namespace {

float lattice_value(int x, int y) {
    std::uint32_t hash =
        static_cast<std::uint32_t>(x) * 0x9E3779B1U ^ static_cast<std::uint32_t>(y) * 0x85EBCA77U;
    hash = (hash ^ (hash >> 15U)) * 0x2C1B3C6DU;
    hash = (hash ^ (hash >> 12U)) * 0x297A2D39U;
    return static_cast<float>(hash >> 8U) * 0x1p-24F;
}

float ease(float t) {
    return t * t * (3 - 2 * t);
}

/// `std::lerp` has branches that noise makes unpredictable, and takes most of the time.
float between(float a, float b, float t) {
    return a + t * (b - a);
}

inline float value_noise(float x, float y) {
    const int column = static_cast<int>(std::floor(x));
    const int row = static_cast<int>(std::floor(y));
    const float across = ease(x - std::floor(x));
    return between(
        between(lattice_value(column, row), lattice_value(column + 1, row), across),
        between(lattice_value(column, row + 1), lattice_value(column + 1, row + 1), across),
        ease(y - std::floor(y)));
}

int wrapped_index(int index, int period) {
    return (index % period + period) % period;
}

/// Gradient noise, which shows its lattice less than value noise does. About -0.7 to 0.7.
float tiling_octave(float u, float v, int period, int variant) {
    const int column = static_cast<int>(std::floor(u));
    const int row = static_cast<int>(std::floor(v));
    const auto slope = [&](int i, int j) {
        const float angle = 6.2831853F * lattice_value(wrapped_index(i, period) + 101 * variant,
                                                       wrapped_index(j, period) + period);
        return std::cos(angle) * (u - static_cast<float>(i)) +
               std::sin(angle) * (v - static_cast<float>(j));
    };
    const float across = ease(u - std::floor(u));
    return between(between(slope(column, row), slope(column + 1, row), across),
                   between(slope(column, row + 1), slope(column + 1, row + 1), across),
                   ease(v - std::floor(v)));
}

/// The octaves have a loop to themselves, so that the compiler can give each a lane.
template <class Octave>
float sum_octaves(float x, float y, float z, Octave octave) {
    constexpr std::array weights{0.53F, 0.27F, 0.13F, 0.07F};
    using Octaves = std::array<float, weights.size()>;
    Octaves u{x};
    Octaves v{y};
    Octaves w{z};
    for (std::size_t i = 1; i < weights.size(); ++i) {
        // Each octave is turned as well as doubled, which hides the lattice.
        u[i] = 1.6F * u[i - 1] - 1.2F * v[i - 1];
        v[i] = 1.2F * u[i - 1] + 1.6F * v[i - 1];
        w[i] = 1.7F * w[i - 1] + 0.3F;
    }
    Octaves values{};
    for (std::size_t i = 0; i < weights.size(); ++i) values[i] = octave(u[i], v[i], w[i]);
    return std::inner_product(weights.begin(), weights.end(), values.begin(), 0.0F);
}

} // namespace

float fractal_noise(float x, float y) {
    return sum_octaves(x, y, 0, [](float u, float v, float /*w*/) { return value_noise(u, v); });
}

float fractal_noise(float x, float y, float z) {
    return sum_octaves(x, y, z, [](float u, float v, float w) {
        const auto slice = [&](float level) { return value_noise(u + 37 * level, v + 17 * level); };
        return between(slice(std::floor(w)), slice(std::floor(w) + 1), ease(w - std::floor(w)));
    });
}

float tiling_noise(float x, float y, int across, int variant) {
    float sum = 0.5F;
    for (const float weight : {0.42F, 0.22F, 0.11F, 0.05F}) {
        const float scale = static_cast<float>(across) / 2;
        // Each octave has its zeros elsewhere.
        sum += weight *
               tiling_octave(x * scale + 7 * weight, y * scale + 11 * weight, across, variant);
        across *= 2;
    }
    return sum;
}

Cells tiling_cells(float x, float y, int across) {
    const float u = x * static_cast<float>(across) / 2;
    const float v = y * static_cast<float>(across) / 2;
    const int column = static_cast<int>(std::floor(u));
    const int row = static_cast<int>(std::floor(v));
    Cells found{9, 9};
    for (int j = row - 2; j <= row + 2; ++j) {
        for (int i = column - 2; i <= column + 2; ++i) {
            const int a = wrapped_index(i, across) + 1;
            const int b = wrapped_index(j, across) + 1;
            const float distance =
                std::hypot(static_cast<float>(i) + 0.15F + 0.7F * lattice_value(a, b) - u,
                           static_cast<float>(j) + 0.15F + 0.7F * lattice_value(~b, a) - v);
            found = {std::min(found.nearest, distance),
                     std::min(found.second, std::max(found.nearest, distance))};
        }
    }
    return found;
}

float lump_noise(float x, float y) {
    const int column = static_cast<int>(std::floor(x));
    const int row = static_cast<int>(std::floor(y));
    float nearest = 1;
    for (int j = row - 1; j <= row + 1; ++j) {
        for (int i = column - 1; i <= column + 1; ++i) {
            const float across = static_cast<float>(i) + lattice_value(i, j) - x;
            const float up = static_cast<float>(j) + lattice_value(~j, i) - y;
            nearest = std::min(nearest, across * across + up * up);
        }
    }
    return 1 - nearest;
}

} // namespace motes::detail
