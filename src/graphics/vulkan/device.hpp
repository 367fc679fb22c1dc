#pragma once

#include "graphics/vulkan/functions.hpp"

#include <motes/vulkan.hpp>

#include <string_view>
#include <utility>

namespace motes::vulkan::detail {

/// Success, or an error that says what could not be done, such as "create a buffer", and why.
Status check(VkResult result, std::string_view action);

/// Runs a function when it ends, unless it was moved from.
class Finally {
public:
    Finally() = default;
    explicit Finally(std::function<void()> act) : act_(std::move(act)) {}
    Finally(Finally&& other) noexcept : act_(std::exchange(other.act_, nullptr)) {}
    Finally& operator=(Finally&& other) noexcept {
        act_.swap(other.act_);
        return *this;
    }
    ~Finally() {
        if (act_) act_();
    }

private:
    std::function<void()> act_;
};

/// Owns a Vulkan object.
template <class Handle>
struct Object {
    Handle handle = VK_NULL_HANDLE;
    Finally destroy{};
};

/// The host's device, and what the library knows of it. Its objects point to it.
struct Device : Functions {
    HostDevice host;
    VkPhysicalDeviceProperties properties{};
    VkPhysicalDeviceMemoryProperties memory_properties{};

    static Result<std::unique_ptr<Device>> open(HostDevice host);

    template <class Handle>
    using Destroy = void(VKAPI_PTR*)(VkDevice, Handle, const VkAllocationCallbacks*);

    template <class Handle>
    Object<Handle> own(Handle handle, Destroy<Handle> destroy) const {
        return {handle, Finally([this, handle, destroy] {
                    destroy(host.device, handle, host.allocation_callbacks);
                })};
    }

    /// Calls a function such as `vkCreateBuffer`.
    template <class Info, class Handle>
    Result<Object<Handle>> create(VkResult(VKAPI_PTR* make)(VkDevice, const Info*,
                                                            const VkAllocationCallbacks*, Handle*),
                                  Destroy<Handle> destroy, const std::type_identity_t<Info>& info,
                                  std::string_view action) const {
        Handle handle = VK_NULL_HANDLE;
        const Status made =
            check(make(host.device, &info, host.allocation_callbacks, &handle), action);
        if (!made) return made.error();
        return own(handle, destroy);
    }

    /// Whether images of this format, with optimal tiling, have all these features.
    [[nodiscard]] bool supports(VkFormat format, VkFormatFeatureFlags features) const;
};

} // namespace motes::vulkan::detail
