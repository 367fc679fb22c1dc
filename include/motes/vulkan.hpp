#pragma once

#include <motes/camera.hpp>
#include <motes/draw_list.hpp>
#include <motes/render_plan.hpp>
#include <motes/result.hpp>
#include <motes/spirv.hpp>

#include <vulkan/vulkan_core.h>

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

// The library motes::vulkan: a renderer for Vulkan 1.1 and later, which records into the host's
// command buffers. It links no loader and no shader compiler, needs no optional feature, and never
// submits or waits.
namespace motes::vulkan {

/// Memory for one buffer or image.
struct Allocation {
    VkDeviceMemory memory = VK_NULL_HANDLE;
    VkDeviceSize offset = 0;
    /// The allocation's first byte. Host-visible memory stays mapped until it is freed.
    void* mapped = nullptr;
    void* user = nullptr; ///< The allocator's own, such as a `VmaAllocation`.
};

/// The host's allocator of device memory. Give both functions or neither. With neither, each buffer
/// and image has a `VkDeviceMemory`.
struct Allocator {
    /// Fills the allocation with memory that has all these properties.
    std::function<VkResult(const VkMemoryRequirements& needs, VkMemoryPropertyFlags properties,
                           Allocation& allocation)>
        allocate{};
    std::function<void(const Allocation& allocation)> free{};
};

/// The host's device. All that it names must outlive the renderer.
struct HostDevice {
    PFN_vkGetInstanceProcAddr get_instance_proc_addr = nullptr;
    VkInstance instance = VK_NULL_HANDLE; ///< Made with an `apiVersion` of 1.1 or later.
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    Allocator allocator{};
    const VkAllocationCallbacks* allocation_callbacks = nullptr;
    VkPipelineCache pipeline_cache = VK_NULL_HANDLE;
};

/// A texture of the host's own. It has its top row first, is premultiplied if the `Texture` is, and
/// is viewed in no sRGB format, which would decode it twice.
struct HostImage {
    /// In `VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL`. With null, the texture is loaded instead.
    VkImageView view = VK_NULL_HANDLE;
    TextureFilter filter{}; ///< How the image is sampled, unless an effect asks for `nearest`.
};

/// Where a `Renderer` gets its shaders, textures and meshes.
struct RendererOptions {
    /// The most frames whose commands the device may have at once, the one being recorded included.
    std::uint32_t frames_in_flight = 3;
    /// Gives a shader that was exported, by its `shader_key`, as `motes::load_spirv` does.
    std::function<Result<SpirvShader>(std::uint64_t key)> load_shader{};
    /// Compiles a shader that `load_shader` does not give, as `motes::compile_spirv` does. One of
    /// the two functions must be set.
    std::function<Result<SpirvShader>(const Shader& shader)> compile_shader{};
    /// Gives an image that the host has already, or a null view to have the texture loaded. It is
    /// asked for each texture of each batch of each `prepare`.
    std::function<HostImage(const Texture& texture)> find_texture{};
    /// Gives the image of a `Texture::source`, once for each. By default this is
    /// `motes::load_texture`, in a build that has motes::image. A built-in texture that it cannot
    /// give is generated.
    TextureLoader load_texture{};
    /// Gives the mesh of a `MeshName::source`, once for each. By default this is
    /// `motes::load_mesh`, in a build that has motes::mesh. A built-in mesh that it cannot give is
    /// generated.
    MeshLoader load_mesh{};
};

/// The subpass, or the dynamic rendering, that particles are drawn in.
struct Attachments {
    /// Null for dynamic rendering. A render pass lives until `Renderer::forget_render_pass` is
    /// given it, or the renderer is destroyed.
    VkRenderPass render_pass = VK_NULL_HANDLE;
    std::uint32_t subpass = 0;
    /// The formats of the colour attachments. Only the first is written, so any others need the
    /// `independentBlend` feature. If the first has an sRGB format, colours blend in linear light.
    std::array<VkFormat, 8> colors{};
    VkFormat depth = VK_FORMAT_UNDEFINED; ///< With no depth format, nothing hides a particle.
    VkFormat stencil = VK_FORMAT_UNDEFINED;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    bool read_only_depth = false; ///< Not even solid particles write depth.

    bool operator==(const Attachments&) const = default;
};

/// An image that fragment shaders can sample, pixel for pixel as the framebuffer has it.
struct SceneTexture {
    VkImageView view = VK_NULL_HANDLE;
    VkImageLayout layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
};

/// Lets `draw` copy the picture so far, for particles that distort it.
struct SceneAccess {
    /// The image of the first colour attachment, made with `VK_IMAGE_USAGE_TRANSFER_SRC_BIT`.
    VkImage image = VK_NULL_HANDLE;
    VkExtent2D size{};
    /// The image's layout after `suspend`. The renderer puts that layout back before `resume`.
    VkImageLayout layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    /// Ends the render pass or the rendering, which stores its attachments.
    std::function<void(VkCommandBuffer commands)> suspend{};
    /// Begins a render pass or a rendering with the same `Attachments`, which loads them.
    std::function<void(VkCommandBuffer commands)> resume{};
};

/// The host's target and scene, as `Renderer::prepare` needs them.
struct DrawOptions {
    Attachments attachments{};
    /// The viewport, whose height may be negative. By default it has the camera's size at the top
    /// left corner, and is flipped where that makes the picture upright.
    std::optional<VkViewport> viewport{};
    std::optional<VkRect2D> scissor{}; ///< With none, the viewport.
    DepthTest depth_test = DepthTest::automatic;
    SceneLight light{};
    /// The scene's depth, with one sample for each pixel. Without it, no particle is soft. If it is
    /// also the depth attachment, set `Attachments::read_only_depth`, and give a read-only layout.
    SceneTexture depth_texture{};
    /// The host's copy of the scene, for particles that distort it. With neither this copy nor
    /// `scene`, such particles are skipped, with an error.
    SceneTexture color_texture{};
    /// Lets the renderer copy the picture itself, where there is no `color_texture`.
    SceneAccess scene{};
};

/// Draws draw lists with the host's device. Use it from one thread at a time, and submit all that
/// it records to one graphics queue, in order. A frame is `begin_frame`, and then `prepare` and
/// `draw` for each view. After a lost device, replace it with a new one.
class Renderer {
public:
    /// Fails if the device is older than Vulkan 1.1, or has no memory, or a setting is missing.
    static Result<Renderer> create(HostDevice device, RendererOptions options);

    /// A renderer that was moved from may only be assigned to or destroyed.
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    /// The device must have finished all that the renderer recorded, or be lost.
    ~Renderer();

    /// Reuses the memory of the frame that began `frames_in_flight` calls ago. The device must have
    /// finished that frame, so call this after waiting for its fence.
    void begin_frame();

    /// Copies what `draw` needs of the list, and records the uploads of any new textures and
    /// meshes. The command buffer is outside a render pass. If the buffer is never submitted, call
    /// `forget_textures`. `view` tells the lists of one frame apart, and may be any number.
    ///
    /// Prepares all that it can, and returns the first error. A texture that does not load is drawn
    /// as "builtin:soft", and a mesh as a cube. What there is no memory for is left out, and is
    /// tried again in the next call.
    Status prepare(VkCommandBuffer commands, const DrawList& list, const Camera& camera,
                   const DrawOptions& options, std::uint32_t view = 0);

    /// Records the draws of a view that was prepared in this frame, inside the subpass or the
    /// rendering of its `Attachments`. It changes the bound pipeline, descriptor sets, push
    /// constants, vertex and index buffers, viewport and scissor. The picture's alpha becomes the
    /// share of the background that is hidden. Fails only if the view was not prepared.
    Status draw(VkCommandBuffer commands, std::uint32_t view = 0);

    /// Frees the textures and meshes that were loaded, once no frame needs them. Each is loaded
    /// again when it is next drawn.
    void forget_textures();

    /// Frees the pipelines that were made for a render pass, once no frame needs them. Call this
    /// when the host destroys the render pass, since Vulkan may give its handle to another.
    void forget_render_pass(VkRenderPass render_pass);

private:
    struct State;
    explicit Renderer(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace motes::vulkan
