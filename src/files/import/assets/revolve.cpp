#include "files/import/assets/revolve.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail {

void add_arc(Profile& profile, Double3 center, Double3 radii, MinMax degrees, int pieces) {
    for (int i = 0; i <= pieces; ++i) {
        const double angle = (degrees.min + (degrees.max - degrees.min) * i / pieces) * one_degree;
        profile.push_back(center + Double3{std::sin(angle), std::cos(angle)} * radii);
    }
}

Profile capped(Profile side, bool top, bool bottom) {
    if (top && side.front().x > 0) side.insert(side.begin(), {{0, side.front().y}, side.front()});
    if (bottom && side.back().x > 0) side.insert(side.end(), {side.back(), {0, side.back().y}});
    return side;
}

MeshData revolve(const Profile& profile, int segments, const NodePose& turn) {
    MeshData mesh;
    const auto around = static_cast<std::uint32_t>(segments);
    for (std::size_t row = 0; row < profile.size(); ++row) {
        const Double3 way =
            profile[std::min(row + 1, profile.size() - 1)] - profile[row == 0 ? 0 : row - 1];
        const Double3 normal = Double3{-way.y, way.x}.unit_or({0, 1});
        for (std::uint32_t i = 0; i <= around; ++i) {
            const NodePose spoke = turn * NodePose::turning({0, 1, 0}, 360.0 * i / around - 90);
            const auto here = static_cast<std::uint32_t>(mesh.vertices.size());
            mesh.vertices.push_back(
                {spoke.offset(profile[row]).to_floats(), spoke.offset(normal).to_floats(),
                 tidy(1.0 * i / around),
                 tidy(static_cast<double>(row) / static_cast<double>(profile.size() - 1))});
            if (row == 0 || i == 0 || profile[row] == profile[row - 1]) continue;
            const std::uint32_t above = here - around - 1;
            mesh.indices.insert(mesh.indices.end(),
                                {above - 1, here - 1, here, above - 1, here, above});
        }
    }
    return mesh;
}

} // namespace motes::detail
