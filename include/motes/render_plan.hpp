#pragma once

#include <motes/material.hpp>
#include <motes/mesh.hpp>
#include <motes/result.hpp>
#include <motes/texture.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

// A draw list as the commands that draw it, in no graphics API's terms. A renderer only creates the
// resources, uploads the records, and then binds and draws. docs/how-to/drawing.md has the steps.
namespace motes {

/// Which particles the host's depth buffer hides. Only solid ones write to it.
enum class DepthTest : std::uint8_t {
    standard, ///< Greater depths are farther.
    reversed, ///< Greater depths are nearer.
    none,
    /// `reversed` if the camera's projection gives nearer points greater depths, and in OpenGL the
    /// context's depth function is GL_GREATER or GL_GEQUAL. Otherwise `standard`.
    automatic,
};

struct TextureFilter {
    Filter minify = Filter::linear;
    Filter magnify = Filter::linear;
    std::optional<Filter> mipmap = Filter::linear; ///< With none, only the first level is read.

    auto operator<=>(const TextureFilter&) const = default;
};

/// All the state of a sampler.
struct Sampling {
    TextureFilter filter{};
    Wrap wrap_u = Wrap::clamp;
    Wrap wrap_v = Wrap::clamp;

    auto operator<=>(const Sampling&) const = default;
};

/// A texture that the host has already. It has its top row first, is premultiplied if the `Texture`
/// is, and gives its colours as they are stored: an sRGB format would decode them twice.
struct HostTexture {
    /// The renderer's own name for the texture. With 0, the texture is loaded instead.
    std::uint64_t handle = 0;
    TextureFilter filter{}; ///< How the texture is sampled, unless an effect asks for `nearest`.
};

using TextureLoader = std::function<Result<Image>(std::string_view source)>;
using MeshLoader = std::function<Result<MeshData>(std::string_view source)>;

struct RenderPlannerOptions {
    ShaderLanguage language = ShaderLanguage::glsl;
    std::uint32_t max_texture_side = 4096; ///< A larger image is halved until it fits.
    /// Gives a texture that the host has already, or no handle to have it loaded. It is asked for
    /// each texture of each batch of each plan.
    std::function<HostTexture(const Texture& texture)> find_texture{};
    /// Gives the image of a `Texture::source`, once for each. A built-in texture that it cannot
    /// give is generated.
    TextureLoader load_texture{};
    /// Gives the mesh of a `MeshName::source`, once for each. A built-in mesh that it cannot give
    /// is generated.
    MeshLoader load_mesh{};
};

/// What is drawn into, and the scene round the particles.
struct RenderPlanOptions {
    TargetSpace target{};
    SceneLight light{};
    DepthTest depth_test = DepthTest::automatic;
    bool scene_depth = false; ///< The renderer can bind the scene's depth, for soft particles.
    /// The target takes linear colours, as one with an sRGB format does. The records and lights of
    /// an sRGB list are then converted, as a linear world would have converted them.
    bool linear_target = false;
};

/// A shader to compile. Shaders, textures and meshes each have slots, which count up from 0. A new
/// one replaces what its slot held.
struct NewShader {
    std::uint32_t slot = 0;
    std::uint64_t key = 0; ///< The shader's `shader_key`.
    Shader shader{};
};

/// A texture to upload as it is, as four unsigned normalised bytes in no sRGB format.
struct NewTexture {
    std::uint32_t slot = 0;
    std::vector<Image> levels{}; ///< All its mipmap levels, the largest first.
};

/// A mesh to upload as it is.
struct NewMesh {
    std::uint32_t slot = 0;
    MeshData mesh{};
};

/// Bytes to copy into the frame's vertex buffer.
struct RecordUpload {
    const std::byte* data = nullptr;
    std::size_t bytes = 0;
    std::size_t offset = 0;
};

/// What one of `Shader::samplers` reads.
struct TextureBinding {
    enum class Source : std::uint8_t {
        slot,        ///< `handle` is the slot of a `NewTexture`.
        host,        ///< `handle` is that of a `HostTexture`.
        scene_depth, ///< The host's depth, pixel for pixel as the framebuffer has it.
        scene,       ///< The renderer's copy of the picture.
    };

    Source source = Source::slot;
    std::uint64_t handle = 0;
    Sampling sampling{};

    bool operator==(const TextureBinding&) const = default;
};

/// One draw call: of a mesh's triangles by its 32-bit indices, or else of a triangle strip.
struct DrawCall {
    const Batch* batch = nullptr;        ///< Has the strides, and any records that are on the GPU.
    std::uint32_t shader = 0;            ///< The shader's slot.
    std::optional<std::uint32_t> mesh{}; ///< The mesh's slot.
    RenderState state{};
    BatchUniforms uniforms{};
    std::span<const TextureBinding> textures{}; ///< One for each of the shader's samplers.
    std::size_t records_offset = 0; ///< In the frame's vertex buffer, or in `GpuRecords::buffer`.
    std::size_t extras_offset = 0;  ///< In the buffer that holds the records.
    bool instanced = true;          ///< Records and extras advance by instance, and not by vertex.
    std::uint32_t vertex_count = 0; ///< For a mesh, the count of its indices.
    std::uint32_t instance_count = 0;
    bool copies_scene = false; ///< The picture so far is to be copied first.
    bool reads_scene = false;  ///< Skip the call if the last copy could not be made.
};

/// The commands that draw one list. A plan points into its planner and its draw list, and lasts
/// until either changes.
struct RenderPlan {
    /// Each resource is listed once, in the first plan that needs it.
    std::span<const NewShader> new_shaders{};
    std::span<const NewTexture> new_textures{};
    std::span<const NewMesh> new_meshes{};
    std::size_t record_bytes = 0; ///< The size of the frame's vertex buffer.
    std::span<const RecordUpload> uploads{};
    FrameUniforms frame_uniforms{};
    DepthTest depth_test = DepthTest::standard; ///< Never `automatic`. Equal depths pass.
    std::span<const DrawCall> draws{};          ///< In order.
    /// The first error. The plan has all that can be drawn in spite of it: a texture that does not
    /// load is "builtin:soft", a mesh is a cube, and a batch that is not valid is left out.
    Status status{};

    /// True if there is nothing to create or to draw.
    [[nodiscard]] bool is_empty() const {
        return draws.empty() && new_shaders.empty() && new_textures.empty() && new_meshes.empty();
    }
};

/// Turns draw lists into plans, and remembers which resources its renderer has been given. A plan
/// that has no new resource, and is no larger than an earlier one, allocates nothing.
class RenderPlanner {
public:
    explicit RenderPlanner(RenderPlannerOptions options = {});

    /// A planner that was moved from may only be assigned to or destroyed.
    RenderPlanner(RenderPlanner&& other) noexcept;
    RenderPlanner& operator=(RenderPlanner&& other) noexcept;
    RenderPlanner(const RenderPlanner&) = delete;
    RenderPlanner& operator=(const RenderPlanner&) = delete;
    ~RenderPlanner();

    /// Plans the drawing of a list. The renderer must create the new resources of every plan, even
    /// of one that it does not draw.
    [[nodiscard]] RenderPlan plan(const DrawList& list, const Camera& camera,
                                  const RenderPlanOptions& options = {});

    /// Empties the slots of textures and meshes. Each is loaded again when it is next drawn.
    void forget_textures();

    /// Empties the slots of shaders. With `forget_textures`, it serves after a lost context.
    void forget_shaders();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace motes
