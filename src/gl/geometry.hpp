#pragma once

#include "gl/object.hpp"
#include "gl/samplers.hpp"

#include <motes/material.hpp>
#include <motes/result.hpp>

#include <cstddef>
#include <functional>
#include <optional>
#include <unordered_map>

namespace motes::gl::detail {

/// The bytes of one record. Nothing for a layout that is not known.
[[nodiscard]] std::optional<std::size_t> record_size(Layout layout);

/// Where a batch's two streams are in a buffer.
struct BatchBuffer {
    GLuint name = 0;
    std::size_t records = 0;
    std::size_t extras = 0;
};

/// The vertex array for the records of one layout, with the mesh that they place if they do.
class Geometry {
public:
    explicit Geometry(Context context, MeshData mesh = {});

    [[nodiscard]] const TextureSpan& texture_span() const { return texture_span_; }

    [[nodiscard]] bool has_colors() const { return has_colors_; }

    /// Draws the batch with all else as it is set. Binds a vertex array and an array buffer.
    void draw(const Batch& batch, std::span<const ShaderInput> inputs, const BatchBuffer& buffer);

private:
    void upload_mesh();
    void point_at(const Batch& batch, std::span<const ShaderInput> inputs,
                  const BatchBuffer& buffer);
    void draw_indirect(const Batch& batch);

    Context context_;
    MeshData mesh_; ///< Until it is first drawn.
    TextureSpan texture_span_;
    bool has_colors_ = !mesh_.colors.empty();
    GLsizei index_count_ = 0;
    GLuint enabled_inputs_ = 0;
    VertexArrayObject vertex_array_{context_, generate(glGenVertexArrays)};
    BufferObject vertices_;
    BufferObject colors_;
    BufferObject indices_;
    BufferObject command_;
};

/// Loads each mesh once.
class MeshCache {
public:
    using Loader = std::function<Result<MeshData>(std::string_view source)>;

    MeshCache(Loader load, Context context)
        : load_(std::move(load)), context_(std::move(context)) {}

    struct Entry {
        Geometry geometry; ///< A cube's, if the mesh did not load.
        Status status;
    };

    /// Changes no state of the context.
    [[nodiscard]] Entry& find(const MeshName& name);

    void clear() { meshes_.clear(); }

private:
    Loader load_;
    Context context_;
    std::unordered_map<std::uint64_t, Entry> meshes_;
};

} // namespace motes::gl::detail
