#include "graphics/vulkan/target_space.hpp"

#include "core/conventions/converter.hpp"

#include <algorithm>
#include <cmath>

namespace motes::vulkan::detail {
namespace {

bool is_srgb(VkFormat format) {
    constexpr std::array formats{VK_FORMAT_R8_SRGB,
                                 VK_FORMAT_R8G8_SRGB,
                                 VK_FORMAT_R8G8B8_SRGB,
                                 VK_FORMAT_B8G8R8_SRGB,
                                 VK_FORMAT_R8G8B8A8_SRGB,
                                 VK_FORMAT_B8G8R8A8_SRGB,
                                 VK_FORMAT_A8B8G8R8_SRGB_PACK32};
    return std::ranges::find(formats, format) != formats.end();
}

/// In Vulkan, clip space's +y leads down the picture.
VkViewport upright_viewport(const Camera& camera, Axes axes) {
    const auto width = static_cast<float>(camera.viewport.width);
    const auto height = static_cast<float>(camera.viewport.height);
    const bool flips = motes::detail::standard_view(camera, axes).projection[5] > 0;
    return {0, flips ? height : 0, width, flips ? -height : height, 0, 1};
}

/// Takes clip space's z from the range -w to w, into 0 to w.
Camera with_depths_from_zero(Camera camera) {
    Mat4& projection = camera.projection;
    for (std::size_t column = 0; column < 4; ++column)
        projection[4 * column + 2] = (projection[4 * column + 2] + projection[4 * column + 3]) / 2;
    return camera;
}

/// Its left, top, width and height.
bool is_allowed(const std::array<float, 4>& area, const VkPhysicalDeviceLimits& limits) {
    const float low = limits.viewportBoundsRange[0];
    const float high = limits.viewportBoundsRange[1];
    const auto along = [&](std::size_t axis) {
        const float start = area[axis];
        const float length = area[axis + 2];
        return length > 0 && length <= static_cast<float>(limits.maxViewportDimensions[axis]) &&
               start >= low && start + length <= high;
    };
    return along(0) && along(1);
}

VkRect2D pixels_of(const std::array<float, 4>& area) {
    const auto first = [&](std::size_t axis) { return std::max(std::floor(area[axis]), 0.0F); };
    const auto length = [&](std::size_t axis) {
        const float end = std::ceil(area[axis] + area[axis + 2]);
        return static_cast<std::uint32_t>(std::max(end - first(axis), 0.0F));
    };
    return {{static_cast<std::int32_t>(first(0)), static_cast<std::int32_t>(first(1))},
            {length(0), length(1)}};
}

} // namespace

Result<ViewSetup> set_up_view(const Camera& camera, Axes axes, const DrawOptions& options,
                              const VkPhysicalDeviceLimits& limits) {
    const Attachments& attachments = options.attachments;
    if (attachments.colors[0] == VK_FORMAT_UNDEFINED)
        return Error{"the draw options' attachments need the format of their first colour"};
    const VkViewport viewport = options.viewport.value_or(upright_viewport(camera, axes));
    const std::array area{viewport.x, std::min(viewport.y, viewport.y + viewport.height),
                          viewport.width, std::abs(viewport.height)};
    if (!is_allowed(area, limits))
        return Error{"the viewport is empty, or is larger than the device allows"};

    const bool has_scene_depth = options.depth_texture.view != VK_NULL_HANDLE;
    const bool tests_depth =
        attachments.depth != VK_FORMAT_UNDEFINED && options.depth_test != DepthTest::none;
    // Where no depth is compared, remapping harms no projection, and so draws either kind whole.
    const bool remaps_depth =
        camera.depth_range == DepthRange::minus_one_to_one || (!tests_depth && !has_scene_depth);
    return ViewSetup{.viewport = viewport,
                     .region = pixels_of(area),
                     .scissor = options.scissor.value_or(pixels_of(area)),
                     .camera = remaps_depth ? with_depths_from_zero(camera) : camera,
                     .plan_options = {.target = {area,
                                                 viewport.height < 0 ? -1.0F : 1.0F,
                                                 0,
                                                 {viewport.minDepth, viewport.maxDepth}},
                                      .light = options.light,
                                      .depth_test = options.depth_test,
                                      .scene_depth = has_scene_depth,
                                      .linear_target = is_srgb(attachments.colors[0])}};
}

} // namespace motes::vulkan::detail
