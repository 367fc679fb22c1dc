#include "core/render/first_error.hpp"
#include "core/render/pixels.hpp"
#include "graphics/vulkan/offscreen/headless_device.hpp"
#include "graphics/vulkan/offscreen/passes.hpp"

#include <algorithm>

namespace motes::vulkan {

struct Offscreen::State {
    std::unique_ptr<detail::HeadlessDevice> headless;
    detail::TargetKind kind;
    detail::Target picture;
    Renderer renderer;
    detail::Passes::Compiler compile;
    std::unique_ptr<detail::Passes> passes{}; ///< Made when they are first asked for.
    detail::Buffer readback{};

    [[nodiscard]] bool has_half_floats() const {
        return kind.attachments.colors[0] == VK_FORMAT_R16G16B16A16_SFLOAT;
    }

    Status draw_into(const detail::Target& target, VkCommandBuffer commands, const DrawList& list,
                     const Camera& camera, const OffscreenFrame& frame) {
        const bool is_reversed = camera.depth_range == DepthRange::one_to_zero;
        const DrawOptions options{
            .attachments = target.attachments(),
            .depth_test = is_reversed ? DepthTest::reversed : DepthTest::standard,
            .light = frame.light,
            .scene = {target.color().image.handle, target.extent(), detail::any_use.layout,
                      [&target](VkCommandBuffer own) { target.end(own); },
                      [&target](VkCommandBuffer own) { target.begin(own); }}};
        Camera whole = camera;
        whole.viewport = target.size();
        target.clear(commands, motes::detail::post_background(frame.background),
                     is_reversed ? 0 : 1);
        renderer.begin_frame();
        Status status = renderer.prepare(commands, list, whole, options);
        target.begin(commands);
        motes::detail::keep_first(status, renderer.draw(commands));
        target.end(commands);
        return status;
    }

    /// Leaves the picture in `readback`.
    Status read_back() {
        const detail::Device& device = headless->device();
        const auto [width, height] = picture.extent();
        if (readback.size == 0) {
            auto made = detail::Buffer::create(
                device, VkDeviceSize{width} * height * (has_half_floats() ? 8 : 4),
                VK_BUFFER_USAGE_TRANSFER_DST_BIT, detail::Placement::readback);
            if (!made) return made.error();
            readback = *std::move(made);
        }
        return headless->run([&](VkCommandBuffer commands) {
            detail::read_back(device, commands, picture.color().image.handle, picture.extent(),
                              detail::any_use, readback);
            return Status();
        });
    }
};

Result<Offscreen> Offscreen::create(OffscreenOptions options) {
    auto headless = detail::HeadlessDevice::create(options.get_instance_proc_addr);
    if (!headless) return headless.error();
    const detail::Device& device = (*headless)->device();
    auto kind = detail::TargetKind::create(
        device, options.half_float ? VK_FORMAT_R16G16B16A16_SFLOAT : VK_FORMAT_R8G8B8A8_UNORM,
        true);
    if (!kind) return kind.error();
    auto picture = detail::Target::create(device, *kind, options.size);
    if (!picture) return picture.error();
    options.renderer.frames_in_flight = 1;
    auto renderer = Renderer::create(device.host, options.renderer);
    if (!renderer) return renderer.error();
    Offscreen made(std::make_unique<State>(State{*std::move(headless), *std::move(kind),
                                                 *std::move(picture), *std::move(renderer),
                                                 std::move(options.renderer.compile_shader)}));
    if (const Status cleared = made.draw({}, {}); !cleared) return cleared.error();
    return made;
}

Offscreen::Offscreen(std::unique_ptr<State> state) : state_(std::move(state)) {}
Offscreen::Offscreen(Offscreen&& other) noexcept = default;
Offscreen& Offscreen::operator=(Offscreen&& other) noexcept = default;
Offscreen::~Offscreen() = default;

std::string Offscreen::driver() const {
    const VkPhysicalDeviceProperties& device = state_->headless->device().properties;
    return std::to_string(VK_API_VERSION_MAJOR(device.apiVersion)) + "." +
           std::to_string(VK_API_VERSION_MINOR(device.apiVersion)) + ", on " + device.deviceName;
}

Status Offscreen::draw(const DrawList& list, const Camera& camera, const OffscreenFrame& frame) {
    State& state = *state_;
    if (frame.passes && !state.passes) {
        auto made =
            detail::Passes::create(state.headless->device(), state.picture.size(), state.compile);
        if (!made) return made.error();
        state.passes = *std::move(made);
    }
    return state.headless->run([&](VkCommandBuffer commands) {
        if (!frame.passes) return state.draw_into(state.picture, commands, list, camera, frame);
        Status status = state.draw_into(state.passes->scene(), commands, list, camera, frame);
        state.picture.clear(commands, {});
        motes::detail::keep_first(status,
                                  state.passes->record(commands, *frame.passes, frame.background,
                                                       frame.dt, state.picture));
        return status;
    });
}

Result<Image> Offscreen::read() {
    const auto parts = read_premultiplied();
    if (!parts) return parts.error();
    return motes::detail::straight_image(*parts, state_->picture.size());
}

Result<std::vector<float>> Offscreen::read_premultiplied() {
    if (const Status copied = state_->read_back(); !copied) return copied.error();
    const auto [width, height] = state_->picture.extent();
    std::vector<float> parts(std::size_t{4} * width * height);
    const void* stored = state_->readback.mapped;
    if (state_->has_half_floats()) {
        std::ranges::transform(std::span(static_cast<const std::uint16_t*>(stored), parts.size()),
                               parts.begin(), unpack_half);
    } else {
        std::ranges::transform(std::span(static_cast<const std::uint8_t*>(stored), parts.size()),
                               parts.begin(),
                               [](std::uint8_t part) { return static_cast<float>(part) / 255; });
    }
    return parts;
}

} // namespace motes::vulkan
