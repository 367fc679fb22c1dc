#pragma once

#include <motes/draw_list.hpp>

#include <cmath>
#include <vector>

namespace motes::test {

/// The half float for 0, or for a number from 2^-14 to 65504.
inline std::uint16_t half(float value) {
    if (value == 0) return 0;
    int exponent = 0;
    const float fraction = std::frexp(value, &exponent);
    return static_cast<std::uint16_t>(((exponent + 14) << 10) + std::lround(fraction * 2048) -
                                      1024);
}

/// `color` is stored as it is, so it stands for a premultiplied one.
inline Billboard billboard(Vec3 position, float width, float height, Color color = {},
                           float rotation = 0) {
    return {position,
            width,
            height,
            rotation,
            {half(color.r), half(color.g), half(color.b), half(color.a)}};
}

inline Batch batch_of(const std::vector<Billboard>& billboards, const Texture* texture = nullptr) {
    return {.texture = texture, .data = billboards.data(), .count = billboards.size()};
}

/// Where a point shows: x and y in pixels from the top left corner, and z from -1 to 1.
inline Vec3 project(const Camera& camera, Vec3 point) {
    std::array<double, 4> v{point.x, point.y, point.z, 1};
    for (const Mat4& matrix : {camera.view, camera.projection}) {
        std::array<double, 4> product{};
        for (std::size_t i = 0; i < matrix.size(); ++i) product[i % 4] += matrix[i] * v[i / 4];
        v = product;
    }
    return {static_cast<float>((1 + v[0] / v[3]) / 2 * camera.viewport.width),
            static_cast<float>((1 - v[1] / v[3]) / 2 * camera.viewport.height),
            static_cast<float>(v[2] / v[3])};
}

} // namespace motes::test
