#pragma once

#include <motes/effect.hpp>

#include <filesystem>
#include <vector>

// Part of the library motes::mesh, since a mesh file may name other files.
namespace motes {

/// Every file that the effect reads: those of its `origin`, its textures, the images and meshes
/// that it emits from or draws, and the materials, buffers and textures of those meshes, which it
/// opens to find them. Some may not exist. A `FileSet` that is given them writes over none.
[[nodiscard]] std::vector<std::filesystem::path> input_files(const Effect& effect);

} // namespace motes
