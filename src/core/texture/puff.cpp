#include "core/texture/designs.hpp"
#include "core/texture/value_noise.hpp"

#include <array>
#include <vector>

// A puff of smoke as a volume, lit along each axis and seen from the front.
namespace motes::detail::design {
namespace {

constexpr int width = side;
constexpr int layers = 48; ///< From the front to the back.

struct Ball {
    float x;
    float y;
    float z;
    float radius;
};

/// Small lumps on larger ones, spread by the golden angle.
std::vector<Ball> lumps() {
    std::vector<Ball> balls{{0, 0, 0, 0.46F}};
    const auto surround = [&](int count, float distance, float radius) {
        for (int i = 0; i < count; ++i) {
            const auto n = static_cast<float>(i);
            const float y = 1 - (2 * n + 1) / static_cast<float>(count);
            const float angle = 2.39996F * n + 5 * radius;
            const float chance = fractal_noise(7.3F * n, 31 * radius);
            const float reach = distance * (0.6F + 0.8F * fractal_noise(50 * radius, 3.7F * n));
            const float across = reach * std::sqrt(1 - y * y);
            balls.push_back({across * std::cos(angle), reach * y, across * std::sin(angle),
                             radius * (0.4F + 1.2F * chance)});
        }
    };
    surround(11, 0.4F, 0.3F);
    surround(34, 0.6F, 0.15F);
    return balls;
}

class Volume {
public:
    Volume() {
        const std::vector<Ball> balls = lumps();
        for (int row = 0; row < width; ++row) {
            for (int column = 0; column < width; ++column) fill_ray(balls, column, row);
        }
    }

    /// The light that comes out at a texel, for light from the low or the high end of an axis.
    [[nodiscard]] std::vector<float> lit_along(int axis, bool from_high) const {
        const std::array steps{layers, layers * width, 1};
        const std::array counts{width, width, layers};
        const int step = from_high ? -steps[axis] : steps[axis];
        std::vector<float> depths(density_.size());
        for (int n = 0; n < std::ssize(depths); ++n) {
            const int i = from_high ? static_cast<int>(depths.size()) - 1 - n : n;
            if (i / steps[axis] % counts[axis] == (from_high ? counts[axis] - 1 : 0)) continue;
            depths[i] =
                depths[i - step] + density_[i - step] * 2 / static_cast<float>(counts[axis]);
        }
        std::vector<float> picture(static_cast<std::size_t>(width) * width);
        for (std::size_t at = 0; at < picture.size(); ++at) picture[at] = seen(at, depths);
        return picture;
    }

    [[nodiscard]] float opacity(std::size_t at) const {
        float depth = 0;
        for (std::size_t i = at * layers; i < (at + 1) * layers; ++i)
            depth += density_[i] * 2 / layers;
        return 1 - std::exp(-depth);
    }

private:
    void fill_ray(const std::vector<Ball>& balls, int column, int row) {
        const float x = (static_cast<float>(column) + 0.5F) * texel - 1;
        const float y = 1 - (static_cast<float>(row) + 0.5F) * texel;
        constexpr float fringe = 0.2F;
        std::vector<Ball> near;
        for (const Ball& ball : balls) {
            if (std::hypot(x - ball.x, y - ball.y) < ball.radius + fringe) near.push_back(ball);
        }
        for (int layer = 0; layer < layers && !near.empty(); ++layer) {
            const float z = 1 - (static_cast<float>(layer) + 0.5F) * 2 / layers;
            float inside = -1;
            for (const auto& [bx, by, bz, radius] : near) {
                const float squared =
                    (x - bx) * (x - bx) + (y - by) * (y - by) + (z - bz) * (z - bz);
                inside = std::max(inside, radius - std::sqrt(squared));
            }
            if (std::abs(inside) < fringe)
                inside += 0.3F * (fractal_noise(5 * x + 9, 5 * y + 9, 5 * z + 9) - 0.5F);
            density_[(row * width + column) * layers + layer] =
                9 * ramp(-0.06F, 0.14F, inside) * ramp(0.98F, 0.85F, std::hypot(x, y));
        }
    }

    /// The second term stands for light that has been scattered many times, and so reaches deeper.
    [[nodiscard]] float seen(std::size_t at, const std::vector<float>& depths) const {
        float light = 0;
        float clear = 1;
        for (std::size_t i = at * layers; i < (at + 1) * layers && clear > 0.01F; ++i) {
            if (density_[i] == 0) continue;
            const float caught = clear * (1 - std::exp(-density_[i] * 2 / layers));
            light += caught *
                     (0.65F * std::exp(-0.55F * depths[i]) + 0.35F * std::exp(-0.1F * depths[i]));
            clear -= caught;
        }
        return clear < 1 ? light / (1 - clear) : 1;
    }

    std::vector<float> density_ =
        std::vector<float>(static_cast<std::size_t>(width) * width * layers);
};

} // namespace

std::vector<Color> six_way_puff(bool positive) {
    const Volume volume;
    // Rows run downward, and layers backward.
    const std::vector<float> red = volume.lit_along(0, positive);
    const std::vector<float> green = volume.lit_along(1, !positive);
    const std::vector<float> blue = volume.lit_along(2, positive);
    std::vector<Color> texels(red.size());
    for (std::size_t i = 0; i < texels.size(); ++i) {
        const float opacity = volume.opacity(i);
        // The fire inside shows in the creases, which the light reaches less.
        const float heat =
            std::pow(opacity, 12.0F) * ramp(0.72F, 0.25F, std::max(red[i], green[i]));
        texels[i] = {red[i], green[i], blue[i], positive ? opacity : heat};
    }
    return texels;
}

} // namespace motes::detail::design
