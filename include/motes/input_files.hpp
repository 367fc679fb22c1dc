#pragma once

#include <motes/effect.hpp>

#include <filesystem>
#include <vector>

// Part of the library motes::mesh, since a mesh file may name other files.
namespace motes {

/// Every file that the effect reads: those of its `origin`, its textures, the images and meshes
/// that it emits from or draws, and the materials, buffers and textures of those meshes, which are
/// opened to find those. Some of the files may not exist. A `FileSet` that is given the list writes
/// over none.
[[nodiscard]] std::vector<std::filesystem::path> input_files(const Effect& effect);

} // namespace motes
