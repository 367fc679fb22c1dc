#pragma once

#include <motes/render_plan.hpp>

#ifndef MOTES_NO_ASSET_FILES
#include <motes/image.hpp>
#include <motes/mesh_file.hpp>
#endif

namespace motes::detail {

/// For a renderer's library: where the host has given no loader, files are read by `motes::image`
/// and `motes::mesh`, in a build that has those.
inline RenderPlannerOptions with_file_loaders(RenderPlannerOptions options) {
#ifndef MOTES_NO_ASSET_FILES
    if (!options.load_texture) options.load_texture = load_texture;
    if (!options.load_mesh) options.load_mesh = load_mesh;
#endif
    return options;
}

} // namespace motes::detail
