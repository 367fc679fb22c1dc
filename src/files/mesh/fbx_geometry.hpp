#pragma once

#include "files/mesh/fbx_tree.hpp"
#include "files/mesh/model_builder.hpp"

#include <map>

namespace motes::detail {

/// The faces of a `Geometry` node, by the places of their materials among those of its model.
/// `allowance` is that of `FbxNode::array`.
[[nodiscard]] std::map<std::size_t, Polygons> read_fbx_geometry(const FbxNode& geometry,
                                                                std::size_t& allowance);

} // namespace motes::detail
