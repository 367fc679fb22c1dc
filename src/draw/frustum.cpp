#include "draw/frustum.hpp"

#include "view/size_scale.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

using Row4 = std::array<float, 4>;

/// A row of projection × view.
Row4 clip_row(const Camera& camera, std::size_t row) {
    Row4 result{};
    for (std::size_t column = 0; column < 4; ++column) {
        for (std::size_t i = 0; i < 4; ++i)
            result[column] += camera.projection[4 * i + row] * camera.view[4 * column + i];
    }
    return result;
}

} // namespace

Frustum::Frustum(const Camera& camera)
    : has_edges_(camera.view != identity_matrix || camera.projection != identity_matrix) {
    const Mat4& view = camera.view;
    for (std::size_t i = 0; i < 3; ++i) inputs_.axes[i] = {view[i], view[4 + i], view[8 + i]};
    const Vec3 eye =
        inputs_.axes[0] * -view[12] + inputs_.axes[1] * -view[13] + inputs_.axes[2] * -view[14];
    inputs_.eye =
        camera.projection[11] != 0 ? Homogeneous{eye, 1} : Homogeneous{inputs_.axes[2], 0};

    const Row4 w = clip_row(camera, 3);
    const float pixel = size_scale(SizeUnit::pixels, camera).y;
    inputs_.pixel = {Vec3{w[0], w[1], w[2]} * pixel, w[3] * pixel};
    for (std::size_t side = 0; side < sides_.size(); ++side) {
        const Row4 edge = clip_row(camera, side / 2);
        const float sign = side % 2 == 0 ? 1 : -1;
        sides_[side] = {Vec3{w[0], w[1], w[2]} + Vec3{edge[0], edge[1], edge[2]} * sign,
                        w[3] + edge[3] * sign};
    }
}

bool Frustum::may_see(const Bounds& box) const {
    return std::ranges::none_of(sides_, [&](const Homogeneous& side) {
        const Vec3 n = side.vector;
        const Vec3 innermost{n.x > 0 ? box.max.x : box.min.x, n.y > 0 ? box.max.y : box.min.y,
                             n.z > 0 ? box.max.z : box.min.z};
        return dot(n, innermost) + side.w < 0;
    });
}

} // namespace motes::detail
