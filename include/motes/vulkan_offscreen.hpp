#pragma once

#include <motes/post_options.hpp>
#include <motes/vulkan.hpp>

#include <string>
#include <vector>

// Part of the library motes::vulkan: drawing with no window and no display.
namespace motes::vulkan {

struct OffscreenOptions {
    Viewport size{};
    bool half_float = false; ///< Keeps colours above 1, and finer steps than 8 bits have.
    /// The renderer's options. Post-processing needs their `compile_shader`.
    RendererOptions renderer{};
    /// With null, the system's Vulkan loader is opened and used.
    PFN_vkGetInstanceProcAddr get_instance_proc_addr = nullptr;
};

/// The scene and the post-processing of one `Offscreen::draw`.
struct OffscreenFrame {
    Color background{0, 0, 0, 0};
    SceneLight light{};
    /// If set, particles are drawn into half floats, and these passes make the picture.
    std::optional<PostOptions> passes{};
    double dt = 0; ///< The seconds since the last frame, for afterimages.
};

/// A Vulkan device of its own, with a renderer, a picture and a depth buffer. It takes a discrete
/// GPU if there is one. Use it from one thread at a time. Each call waits for the device.
class Offscreen {
public:
    /// Fails if there is no driver, or if the driver cannot make a picture of this size.
    static Result<Offscreen> create(OffscreenOptions options);

    /// An `Offscreen` that was moved from may only be assigned to or destroyed.
    Offscreen(Offscreen&& other) noexcept;
    Offscreen& operator=(Offscreen&& other) noexcept;
    Offscreen(const Offscreen&) = delete;
    Offscreen& operator=(const Offscreen&) = delete;
    ~Offscreen();

    /// The device's name and its version of Vulkan.
    [[nodiscard]] std::string driver() const;

    /// Replaces the picture with the list over the background. Depths are reversed if the camera's
    /// projection reverses them. Draws all that it can, and returns the first error. Once the
    /// device is lost, each call fails.
    Status draw(const DrawList& list, const Camera& camera, const OffscreenFrame& frame = {});

    /// Reads the picture, with straight alpha. Light that was added where the background is clear
    /// gets the least alpha that can carry it, so the image looks the same over black.
    Result<Image> read();

    /// Reads the picture as it is stored: red, green, blue and alpha, with the top row first. Alpha
    /// is the share of the background that is hidden, so added light may exceed it.
    Result<std::vector<float>> read_premultiplied();

private:
    struct State;
    explicit Offscreen(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace motes::vulkan
