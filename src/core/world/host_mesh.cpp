#include "core/world/host_mesh.hpp"

#include "core/compile/inputs.hpp"
#include "core/geometry/pose.hpp"
#include "core/program/hashing.hpp"
#include "core/program/program.hpp"

#include <motes/limits.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace motes::detail {
namespace {

/// Its length is twice the triangle's area.
Vec3 area_vector(std::span<const Vec3> positions, const std::uint32_t* corners) {
    const Vec3 first = positions[corners[0]];
    return cross(positions[corners[1]] - first, positions[corners[2]] - first);
}

} // namespace

bool HostMesh::is_usable(std::span<const Vec3> positions, std::span<const std::uint32_t> indices) {
    const auto is_in_reach = [](Vec3 p) {
        return is_finite(p) && magnitude(p) <= limits::body_reach;
    };
    if (indices.empty() || indices.size() % 3 != 0 || indices.size() / 3 > limits::triangles ||
        std::ranges::max(indices) >= positions.size() ||
        !std::ranges::all_of(positions, is_in_reach))
        return false;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        if (area_vector(positions, &indices[i]) != Vec3{}) return true;
    }
    return false;
}

void HostMesh::measure() {
    area_up_to.resize(indices.size() / 3);
    double sum = 0;
    for (std::size_t i = 0; i < area_up_to.size(); ++i)
        area_up_to[i] = sum += distance(area_vector(positions, &indices[3 * i]), {});
}

void HostMesh::sample(std::uint32_t seed, std::size_t count, float* arrays) const {
    for (const float* end = arrays + count; arrays != end; ++arrays) {
        const std::uint64_t key =
            combine(seed, std::bit_cast<std::uint32_t>(arrays[birth::id * chunk_stride]));
        const auto draw = [key](std::uint64_t index) {
            return static_cast<double>(combine(key, index) >> 11U) * 0x1p-53;
        };
        const auto picked =
            std::upper_bound(area_up_to.begin(), area_up_to.end() - 1, draw(0) * area_up_to.back());
        const std::uint32_t* corners =
            &indices[3 * static_cast<std::size_t>(picked - area_up_to.begin())];
        const Vec3 a = positions[corners[0]];
        const Vec3 b = positions[corners[1]];
        const Vec3 across = (b - a) + (positions[corners[2]] - b) * static_cast<float>(draw(1));
        const Vec3 point = a + across * static_cast<float>(std::sqrt(draw(2)));
        const Vec3 normal = direction_of(area_vector(positions, corners));
        std::size_t operand = birth::surface;
        for (const float part : {point.x, point.y, point.z, normal.x, normal.y, normal.z})
            arrays[operand++ * chunk_stride] = part;
    }
}

} // namespace motes::detail
