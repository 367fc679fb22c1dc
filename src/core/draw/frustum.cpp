#include "core/draw/frustum.hpp"

#include "core/view/size_scale.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail {
namespace {

using Homogeneous = Frustum::Homogeneous;

/// A row of projection × view.
Homogeneous clip_row(const Camera& camera, std::size_t row) {
    std::array<float, 4> result{};
    for (std::size_t column = 0; column < 4; ++column) {
        for (std::size_t i = 0; i < 4; ++i)
            result[column] += camera.projection[4 * i + row] * camera.view[4 * column + i];
    }
    return std::bit_cast<Homogeneous>(result);
}

Homogeneous sum(const Homogeneous& a, const Homogeneous& b, float sign) {
    return {a.vector + b.vector * sign, a.w + b.w * sign};
}

} // namespace

Frustum::Frustum(const Camera& camera, DepthRange depth_range)
    : has_edges_(camera.view != identity_matrix || camera.projection != identity_matrix) {
    const Mat4& view = camera.view;
    const Mat4& projection = camera.projection;
    auto& axes = inputs_.axes;
    for (std::size_t i = 0; i < 3; ++i) axes[i] = {view[i], view[4 + i], view[8 + i]};
    middle_ = axes[0] * -view[12] + axes[1] * -view[13] + axes[2] * -view[14];
    inputs_.eye = projection[11] != 0 ? Homogeneous{middle_, 1} : Homogeneous{axes[2], 0};
    if (projection[11] == 0 && projection[0] != 0 && projection[5] != 0)
        middle_ = middle_ - axes[0] * (projection[12] / projection[0]) -
                  axes[1] * (projection[13] / projection[5]);

    for (std::size_t row = 0; row < clip_.size(); ++row) clip_[row] = clip_row(camera, row);
    const Homogeneous& w = clip_[3];
    const float pixel = size_scale(SizeUnit::pixels, camera).y;
    inputs_.pixel = {w.vector * pixel, w.w * pixel};
    pixel_size_ = {2 / static_cast<float>(std::max(camera.viewport.width, 1)),
                   2 / static_cast<float>(std::max(camera.viewport.height, 1))};
    for (std::size_t side = 0; side < sides_.size(); ++side)
        sides_[side] = sum(w, clip_[side / 2], side % 2 == 0 ? 1 : -1);
    if (depth_range != DepthRange::minus_one_to_one) sides_[4] = clip_[2];
    if (depth_range != DepthRange::any) side_count_ = sides_.size();
}

bool Frustum::may_see(const Bounds& box) const {
    return std::ranges::none_of(std::span(sides_).first(side_count_), [&](const Homogeneous& side) {
        const Vec3 n = side.vector;
        const Vec3 innermost{n.x > 0 ? box.max.x : box.min.x, n.y > 0 ? box.max.y : box.min.y,
                             n.z > 0 ? box.max.z : box.min.z};
        return dot(n, innermost) + side.w < 0;
    });
}

// A point at c + d from the middle c is at (x + dx) / (w + dw), which is within
// |dx - dw x / w| / (w - |dw|) of the middle's x / w.
Frustum::Cells Frustum::cells(const Bounds& box, float radius, SizeUnit unit) const {
    const Vec3 middle = (box.min + box.max) * 0.5F;
    const Vec3 half = box.max - middle + Vec3{1, 1, 1} * (unit == SizeUnit::world ? radius : 0);
    const float w = dot(clip_[3].vector, middle) + clip_[3].w;
    const float least_w = w - dot(absolute(clip_[3].vector), half);
    const float inverse = 1 / w;
    const float least_inverse = 1 / least_w;
    std::array<Range, 2> ranges;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const float at = (dot(clip_[axis].vector, middle) + clip_[axis].w) * inverse;
        const float reach =
            dot(absolute(clip_[axis].vector - clip_[3].vector * at), half) * least_inverse +
            pixel_size_[axis] * (unit == SizeUnit::pixels ? radius : 0);
        const auto cell = [](float x) { return static_cast<std::size_t>(static_cast<int>(x)); };
        // A NaN gives all the cells.
        ranges[axis] = {cell(std::min(31.0F, std::max(0.0F, (at - reach) * 16 + 16))),
                        cell(std::max(0.0F, std::min(31.0F, (at + reach) * 16 + 16))) + 1};
    }
    if (!(least_w > 0)) return {};
    return {~0U << ranges[0].first & ~0U >> (32 - ranges[0].end), ranges[1]};
}

float Frustum::distance(Vec3 point) const {
    Vec3 way = point - middle_;
    if (eye().w == 0) way = way - eye().vector * dot(way, eye().vector);
    return std::sqrt(dot(way, way));
}

} // namespace motes::detail
