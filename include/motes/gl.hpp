#pragma once

#include <motes/camera.hpp>
#include <motes/draw_list.hpp>
#include <motes/render_plan.hpp>
#include <motes/result.hpp>
#include <motes/texture.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

// The library motes::gl: a renderer for OpenGL 3.3 and OpenGL ES 3.0, and later versions of both.
namespace motes::gl {

/// How a driver describes itself.
struct Driver {
    std::string vendor{};
    std::string renderer{}; ///< The device, or the software that stands for one.
    std::string version{};
};

/// The driver of this thread's current context. Fails if there is none.
Result<Driver> current_driver();

/// Where a `Renderer` gets its textures and meshes.
struct RendererOptions {
    /// Gives the OpenGL name of a 2D texture that the host has already, or 0 to have the texture
    /// loaded. It is asked for each batch of each `draw`. The host's texture has its top row first,
    /// is premultiplied if the `Texture` says so, and has no sRGB format, which would decode it
    /// twice.
    std::function<std::uint32_t(const Texture& texture)> find_texture{};
    /// Gives the image of a `Texture::source`, once for each. By default this is
    /// `motes::load_texture`, in a build that has motes::image. A built-in texture that it cannot
    /// give is generated.
    TextureLoader load_texture{};
    /// Gives the mesh of a `MeshName::source`, once for each. By default this is
    /// `motes::load_mesh`, in a build that has motes::mesh. A built-in mesh that it cannot give is
    /// generated.
    MeshLoader load_mesh{};
};

using motes::DepthTest;
using Light = SceneLight;

/// The host's scene, as `Renderer::draw` needs it.
struct DrawOptions {
    DepthTest depth_test = DepthTest::automatic;
    /// The name of a 2D texture that holds the scene's depth, for soft particles. It matches the
    /// framebuffer pixel for pixel, and is not attached to it. With 0, no particle is soft.
    std::uint32_t depth_texture = 0;
    Light light{};
};

/// Draws draw lists into the host's context. It belongs to the context that was current when it was
/// made: in any other, `draw` fails and the destructor deletes nothing. So after a context is lost,
/// replace the renderer with a new one. Every call leaves the context's state as it found it.
class Renderer {
public:
    /// Fails if no context is current on this thread, or if its version is too old.
    static Result<Renderer> create(RendererOptions options = {});

    /// A renderer that was moved from may only be assigned to or destroyed.
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// Draws each batch with one call, or two for meshes that one sees through, into the first draw
    /// buffer of the bound framebuffer, within the host's viewport, scissor test and stencil test.
    /// The picture's alpha becomes the share of the background that is hidden, so added light
    /// leaves it alone.
    ///
    /// Draws all that it can, and returns the first error. A texture that does not load is drawn as
    /// "builtin:soft", and a mesh as a cube. Either is an error in each call that uses it, until
    /// `forget_textures`.
    Status draw(const DrawList& list, const Camera& camera, const DrawOptions& options = {});

    /// Frees the textures and meshes that were loaded. Each is loaded again when it is next drawn.
    void forget_textures();

private:
    struct State;
    explicit Renderer(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace motes::gl
