#pragma once

#include "files/import/convert/pose.hpp"

#include <motes/mesh.hpp>

#include <vector>

namespace motes::detail {

/// Radii in x and heights in y, from the top down. A point that comes twice is a crease.
using Profile = std::vector<Double3>;

/// Adds part of an ellipse round that centre, between angles from straight up.
void add_arc(Profile& profile, Double3 center, Double3 radii, MinMax degrees, int pieces);

/// With flat ends.
[[nodiscard]] Profile capped(Profile side, bool top, bool bottom);

/// The surface that the profile sweeps round the y axis, and then turned. `u` runs round it, and
/// `v` down the profile's points.
[[nodiscard]] MeshData revolve(const Profile& profile, int segments, const NodePose& turn = {});

} // namespace motes::detail
