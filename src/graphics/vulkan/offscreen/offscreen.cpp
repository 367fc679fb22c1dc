#include "core/render/first_error.hpp"
#include "core/render/pixels.hpp"
#include "core/render/reversed_depth.hpp"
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
        const bool is_reversed = motes::detail::has_reversed_depth(camera, list.axes);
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

    /// The picture in `readback`, whose parts have this type.
    template <class Part>
    [[nodiscard]] std::span<const Part> stored() const {
        return {reinterpret_cast<const Part*>(readback.mapped),
                static_cast<std::size_t>(readback.size / sizeof(Part))};
    }

    [[nodiscard]] std::vector<float> unpacked_halves() const {
        const std::span halves = stored<std::uint16_t>();
        std::vector<float> parts(halves.size());
        std::ranges::transform(halves, parts.begin(), unpack_half);
        return parts;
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
    if (const Status copied = state_->read_back(); !copied) return copied.error();
    const Viewport size = state_->picture.size();
    if (state_->has_half_floats())
        return motes::detail::straight_image(state_->unpacked_halves(), size);
    const std::span bytes = state_->stored<std::uint8_t>();
    return motes::detail::straight_image(std::vector(bytes.begin(), bytes.end()), size);
}

Result<std::vector<float>> Offscreen::read_premultiplied() {
    if (const Status copied = state_->read_back(); !copied) return copied.error();
    return state_->has_half_floats() ? state_->unpacked_halves()
                                     : motes::detail::to_floats(state_->stored<std::uint8_t>());
}

} // namespace motes::vulkan
