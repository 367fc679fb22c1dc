#include "core/draw/beams.hpp"

#include "core/compile/inputs.hpp"
#include "core/geometry/pose.hpp"
#include "core/program/hashing.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace motes::detail {
namespace {

/// From 0 up to 1.
float draw_for(std::uint32_t seed, std::uint32_t what) {
    return static_cast<float>(combine(seed, what) >> 40U) * 0x1p-24F;
}

/// From -1 to 1, and 0 at both ends. Each octave has twice the corners of the last and a little
/// over half its height, as a spark's path has.
float zigzag(std::uint32_t seed, float share, std::uint32_t segments) {
    float sum = 0;
    float heights = 0;
    float height = 1;
    for (std::uint32_t cells = 3; cells < 3 * std::max(segments, 2U); cells *= 2, height *= 0.6F) {
        const std::uint32_t pieces = std::min(cells, segments);
        const auto corner = [&](std::uint32_t i) {
            return i == 0 || i >= pieces ? 0 : 2 * draw_for(seed, cells << 10U | i) - 1;
        };
        const float at = share * static_cast<float>(pieces);
        const auto below = static_cast<std::uint32_t>(at);
        sum +=
            height * (corner(below) + (corner(below + 1) - corner(below)) * (at - std::floor(at)));
        heights += height;
        if (pieces == segments) break;
    }
    // A sum of draws seldom comes near its limit, so this uses more of the range.
    const float x = 2 * sum / heights;
    return x / std::sqrt(1 + x * x);
}

} // namespace

BeamShape::BeamShape(const Style& style, const float* const* control_points, std::size_t index)
    : branch_length_(control_points[control_point::branch_length][index]),
      branch_angle_(control_points[control_point::branch_angle][index]),
      branch_width_(control_points[control_point::branch_width][index]),
      handedness_(control_points[control_point::handedness][index]), is_flat_(style.is_flat) {
    const auto number = [&](std::size_t array) { return control_points[array][index]; };
    const auto vector = [&](std::size_t array) {
        return Vec3{number(array), number(array + 1), number(array + 2)};
    };
    trunk_ = {vector(control_point::position),
              vector(control_point::to),
              number(control_point::sag),
              number(control_point::jitter),
              style.segments,
              std::bit_cast<std::uint32_t>(number(control_point::shape))};
}

std::array<Vec3, 2> BeamShape::sides_of(Vec3 way) const {
    const Vec3 along = direction_of(way);
    const bool is_along_z = along.x * along.x + along.y * along.y < 1e-6F;
    const Vec3 first = direction_of(cross(is_along_z ? Vec3{0, 1, 0} : Vec3{0, 0, 1}, along));
    return {first * handedness_, is_flat_ ? Vec3{} : cross(along, first)};
}

Vec3 BeamShape::point(const BeamLine& line, std::uint32_t index) const {
    const float share = static_cast<float>(index) / static_cast<float>(line.segments);
    Vec3 at = line.from * (1 - share) + line.to * share;
    at.y -= line.sag * 4 * share * (1 - share);
    if (line.jitter == 0) return at;
    const auto [first, second] = sides_of(line.to - line.from);
    const Vec3 aside = first * zigzag(line.seed, share, line.segments) +
                       second * zigzag(~line.seed, share, line.segments);
    return at + aside * (line.jitter / std::sqrt(std::max(dot(aside, aside), 1.0F)));
}

BeamLine BeamShape::branch(std::uint32_t index) const {
    const auto seed = static_cast<std::uint32_t>(combine(trunk_.seed, index));
    const auto segments = static_cast<float>(trunk_.segments);
    const auto root =
        static_cast<std::uint32_t>(std::lround((0.1F + 0.7F * draw_for(seed, 0)) * segments));
    const float share = branch_length_ * (0.5F + 0.5F * draw_for(seed, 1));
    const Vec3 way = trunk_.to - trunk_.from;
    const auto [first, second] = sides_of(way);
    const Vec3 aside =
        direction_of(first * (draw_for(seed, 2) - 0.5F) + second * (draw_for(seed, 3) - 0.5F));
    // Half the angle's sine and cosine, with the same bits on every platform.
    const Quat half = rotation_about({1, 0, 0}, branch_angle_);
    const Vec3 reach =
        way * (1 - 2 * half.x * half.x) + aside * (2 * half.x * half.w * std::sqrt(dot(way, way)));
    const Vec3 from = point(trunk_, root);
    const float part = share < 1 ? std::max(share, 0.0F) : 1;
    return {.from = from,
            .to = from + reach * share,
            .jitter = trunk_.jitter * std::sqrt(part) * 0.7F,
            .segments = std::min(static_cast<std::uint32_t>(part * segments) + 2, trunk_.segments),
            .seed = seed,
            .root = static_cast<float>(root) / segments};
}

} // namespace motes::detail
