#pragma once

#include "files/mesh/gltf_json.hpp"
#include "files/mesh/mesh_files.hpp"

#include <map>
#include <optional>

namespace motes::detail {

/// The JSON of a .gltf or a .glb file, and the data that it leads to. A fault throws `MeshRefusal`.
class GltfFile {
public:
    GltfFile(std::string_view bytes, MeshFiles& files);

    [[nodiscard]] GltfValue root() const { return {text_, tree_}; }

    /// The elements of the accessor with this index, as `parts` numbers each.
    [[nodiscard]] std::vector<double> read_accessor(const GltfValue& index, std::size_t parts);

    /// The bytes of the buffer view with this index.
    [[nodiscard]] std::string_view read_view(const GltfValue& index);

    /// What a "data:" URI holds. Nothing for any other.
    [[nodiscard]] std::optional<std::string_view> embedded(const GltfValue& uri);

    /// The file that any other names.
    [[nodiscard]] std::string path_of(const GltfValue& uri) const;

private:
    void split_chunks(std::string_view bytes);
    [[nodiscard]] std::string_view read_buffer(const GltfValue& index);
    [[nodiscard]] std::vector<double> read_elements(const GltfValue& source, const GltfValue& type,
                                                    std::size_t count, std::size_t parts);

    MeshFiles& files_;
    std::string_view text_;
    std::optional<std::string_view> binary_chunk_;
    Node tree_;
    std::map<std::size_t, std::string_view> buffers_;
    std::map<const std::string*, std::string> decoded_; ///< By their URIs.
    std::size_t numbers_read_ = 0;
};

} // namespace motes::detail
