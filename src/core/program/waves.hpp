#pragma once

#include <array>
#include <cstddef>

namespace motes::detail {

/// A plane wave that pushes at right angles to the way it runs. Whatever its profile, it has no
/// divergence, and so neither has a sum of them: particles swirl and do not bunch.
struct Wave {
    std::array<float, 3> number{}; ///< Cycles for each unit along x, y and z.
    std::array<float, 3> push{};
    float drift = 0; ///< Cycles for each unit of time.
};

inline constexpr std::size_t wave_count = 8;
using Waves = std::array<Wave, wave_count>;

constexpr double square_root(double x) {
    double root = 1;
    for (int i = 0; i < 32; ++i) root = (root + x / root) / 2;
    return root;
}

/// Waves that push across `across`. Their sum has a root mean square of 1.
constexpr Waves make_waves(const std::array<std::array<double, 3>, wave_count>& numbers,
                           const std::array<std::array<double, 3>, wave_count>& across) {
    constexpr double profile_mean_square = 8.0 / 15;
    constexpr float profile_height = 1.0F / 16;
    Waves waves{};
    for (std::size_t i = 0; i < wave_count; ++i) {
        const auto& k = numbers[i];
        const auto& a = across[i];
        const std::array push{k[1] * a[2] - k[2] * a[1], k[2] * a[0] - k[0] * a[2],
                              k[0] * a[1] - k[1] * a[0]};
        const double square = push[0] * push[0] + push[1] * push[1] + push[2] * push[2];
        const double scale = 1 / square_root(square * wave_count * profile_mean_square);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            waves[i].number[axis] = static_cast<float>(k[axis]);
            waves[i].push[axis] = static_cast<float>(push[axis] * scale) / profile_height;
        }
        const double drift = square_root(0.05 + 0.06 * static_cast<double>(i));
        waves[i].drift = static_cast<float>(i % 2 == 0 ? drift : -drift);
    }
    return waves;
}

// The directions are spread out and the lengths unrelated, so that no pattern shows.
inline constexpr Waves waves_3d = make_waves(
    {{{0.293, 0.071, 0.113},
      {-0.089, 0.347, 0.151},
      {0.131, -0.173, 0.379},
      {0.337, 0.359, -0.167},
      {-0.421, 0.229, 0.311},
      {0.103, 0.457, 0.463},
      {0.547, -0.491, 0.139},
      {0.601, 0.107, -0.593}}},
    {{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}, {1, -1, 0}, {0, 1, -1}, {0, 1, -1}, {0, 0, 1}, {1, 0, 1}}});

inline constexpr Waves waves_2d = make_waves(
    {{{0.311, 0.043, 0},
      {-0.181, 0.317, 0},
      {0.223, 0.359, 0},
      {-0.467, 0.127, 0},
      {-0.073, 0.541, 0},
      {0.521, 0.331, 0},
      {-0.569, 0.439, 0},
      {0.211, 0.809, 0}}},
    {{{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}}});

} // namespace motes::detail
