#pragma once

#include "graphics/vulkan/frame.hpp"

#include <map>

// Textures, meshes and samplers on the device.
namespace motes::vulkan::detail {

/// Its vertices, its colours and its indices, one after another.
struct DeviceMesh {
    Buffer buffer;
    VkDeviceSize colors_offset = 0;
    VkDeviceSize indices_offset = 0;
};

/// Each records an upload from a staging buffer, which the frame keeps, and a barrier after it.
Result<DeviceImage> upload_texture(const Device& device, VkCommandBuffer commands, Frame& frame,
                                   std::span<const Image> levels);
Result<DeviceMesh> upload_mesh(const Device& device, VkCommandBuffer commands, Frame& frame,
                               const MeshData& mesh);

/// Makes each sampler when it is first needed.
class Samplers {
public:
    explicit Samplers(const Device& device) : device_(&device) {}

    Result<VkSampler> find(const Sampling& sampling);

private:
    const Device* device_;
    std::map<Sampling, Object<VkSampler>> samplers_;
};

} // namespace motes::vulkan::detail
