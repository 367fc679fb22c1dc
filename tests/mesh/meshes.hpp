#pragma once

#include "core/geometry/pose.hpp"
#include "fuzz/targets.hpp"
#include "support/effects.hpp"

#include <motes/mesh_file.hpp>

#include <map>

namespace motes::test {

/// Files in memory. The mesh is the one whose name starts with "a.".
using MeshFolder = std::map<std::string, std::string, std::less<>>;

inline Result<ModelData> model_in(const MeshFolder& files) {
    const FileReader reader = [&](std::string_view path) -> Result<std::string> {
        const auto found = files.find(path);
        if (found == files.end()) return Error{"there is no such file"};
        return found->second;
    };
    return load_model_from(reader, files.lower_bound("a.")->first);
}

inline std::string refusal_in(const MeshFolder& files) {
    const Result<ModelData> model = model_in(files);
    return model ? "accepted" : model.error().text();
}

/// A file of fuzz/seeds, with each first text replaced by the second.
inline std::string
seed_with(const std::string& name,
          std::initializer_list<std::pair<std::string, std::string>> changes = {}) {
    std::string text = fuzz::source_file("fuzz/seeds/" + name);
    for (const auto& [from, to] : changes) text.replace(text.find(from), from.size(), to);
    return text;
}

/// Three for each triangle.
inline std::vector<Vec3> corners_of(const MeshData& mesh) {
    std::vector<Vec3> corners(mesh.indices.size());
    std::ranges::transform(mesh.indices, corners.begin(),
                           [&](std::uint32_t i) { return mesh.vertices[i].position; });
    return corners;
}

/// The normal of the triangle's anticlockwise side, times its area.
inline Vec3 area_of(const MeshData& mesh, std::size_t triangle) {
    using detail::operator-, detail::operator*;
    const auto at = [&](std::size_t i) {
        return mesh.vertices[mesh.indices[3 * triangle + i]].position;
    };
    return detail::cross(at(1) - at(0), at(2) - at(0)) * 0.5F;
}

} // namespace motes::test
