#include "vulkan/checked_driver.hpp"

#include <motes/shaders.hpp>

#include <cstdlib>

namespace motes::test {
namespace {

CheckedDriver* current = nullptr;
std::map<VkInstance, VkDebugUtilsMessengerEXT> messengers;

VKAPI_ATTR VkBool32 VKAPI_CALL note_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                            VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                            const VkDebugUtilsMessengerCallbackDataEXT* message,
                                            void* /*user*/) {
    current->messages.emplace_back(message->pMessage);
    return VK_FALSE;
}

template <class Function>
Function real_function(VkInstance instance, const char* name) {
    return reinterpret_cast<Function>(vkGetInstanceProcAddr(instance, name));
}

VKAPI_ATTR VkResult VKAPI_CALL create_instance(const VkInstanceCreateInfo* given,
                                               const VkAllocationCallbacks* callbacks,
                                               VkInstance* instance) {
    const VkDebugUtilsMessengerCreateInfoEXT messenger{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = note_message};
    const VkValidationFeatureEnableEXT synchronisation =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT features{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                           .enabledValidationFeatureCount = 1,
                                           .pEnabledValidationFeatures = &synchronisation};
    const char* layer = "VK_LAYER_KHRONOS_validation";
    const std::array extensions{VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                                VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    const VkInstanceCreateInfo info{.sType = given->sType,
                                    .pNext = &features,
                                    .pApplicationInfo = given->pApplicationInfo,
                                    .enabledLayerCount = 1,
                                    .ppEnabledLayerNames = &layer,
                                    .enabledExtensionCount = extensions.size(),
                                    .ppEnabledExtensionNames = extensions.data()};
    const VkResult result = vkCreateInstance(&info, callbacks, instance);
    if (result != VK_SUCCESS) return result;
    return real_function<PFN_vkCreateDebugUtilsMessengerEXT>(
        *instance, "vkCreateDebugUtilsMessengerEXT")(*instance, &messenger, nullptr,
                                                     &messengers[*instance]);
}

VKAPI_ATTR void VKAPI_CALL destroy_instance(VkInstance instance,
                                            const VkAllocationCallbacks* callbacks) {
    real_function<PFN_vkDestroyDebugUtilsMessengerEXT>(instance, "vkDestroyDebugUtilsMessengerEXT")(
        instance, messengers[instance], nullptr);
    vkDestroyInstance(instance, callbacks);
}

bool fails(const std::string& name) {
    ++current->calls[name];
    std::optional<int>& left = current->successes_left;
    return name == current->failing || (left && (*left)-- == 0);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL find_of_device(VkDevice device, const char* name);

/// Null for a function that is left as it is.
PFN_vkVoidFunction stand_in(const std::string& wanted) {
#define MOTES_REPLACE(name, function)                                                              \
    if (wanted == #name) return reinterpret_cast<PFN_vkVoidFunction>(PFN_##name{function});
#define MOTES_MAY_FAIL(name)                                                                       \
    MOTES_REPLACE(name,                                                                            \
                  [](auto... given) { return fails(#name) ? current->failure : name(given...); })
    MOTES_REPLACE(vkCreateInstance, create_instance)
    MOTES_REPLACE(vkDestroyInstance, destroy_instance)
    MOTES_REPLACE(vkGetDeviceProcAddr, find_of_device)
    MOTES_MAY_FAIL(vkAllocateDescriptorSets)
    MOTES_MAY_FAIL(vkAllocateMemory)
    MOTES_MAY_FAIL(vkBindBufferMemory)
    MOTES_MAY_FAIL(vkBindImageMemory)
    MOTES_MAY_FAIL(vkCreateBuffer)
    MOTES_MAY_FAIL(vkCreateDescriptorPool)
    MOTES_MAY_FAIL(vkCreateDescriptorSetLayout)
    MOTES_MAY_FAIL(vkCreateFramebuffer)
    MOTES_MAY_FAIL(vkCreateGraphicsPipelines)
    MOTES_MAY_FAIL(vkCreateImage)
    MOTES_MAY_FAIL(vkCreateImageView)
    MOTES_MAY_FAIL(vkCreatePipelineLayout)
    MOTES_MAY_FAIL(vkCreateRenderPass)
    MOTES_MAY_FAIL(vkCreateSampler)
    MOTES_MAY_FAIL(vkCreateShaderModule)
    MOTES_MAY_FAIL(vkDeviceWaitIdle)
    MOTES_MAY_FAIL(vkMapMemory)
    MOTES_MAY_FAIL(vkQueueSubmit)
    MOTES_MAY_FAIL(vkQueueWaitIdle)
    MOTES_MAY_FAIL(vkWaitForFences)
#undef MOTES_MAY_FAIL
#undef MOTES_REPLACE
    return nullptr;
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL find_of_device(VkDevice device, const char* name) {
    const PFN_vkVoidFunction own = stand_in(name);
    return own != nullptr ? own : vkGetDeviceProcAddr(device, name);
}

} // namespace

PFN_vkVoidFunction CheckedDriver::find(VkInstance instance, const char* name) {
    const PFN_vkVoidFunction own = stand_in(name);
    return own != nullptr ? own : vkGetInstanceProcAddr(instance, name);
}

void CheckedDriver::SetUp() {
    current = this;
    // The layers otherwise look for hazards only within one command buffer.
    setenv("VK_LAYER_ENABLES", "VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT",
           1);
}

void CheckedDriver::TearDown() {
    messages.resize(std::min<std::size_t>(messages.size(), 3));
    EXPECT_THAT(messages, testing::IsEmpty());
}

vulkan::RendererOptions renderer_options() {
    return {.compile_shader = [](const Shader& shader) {
        static std::map<std::string, Result<SpirvShader>> compiled;
        const std::string text = shader.vertex + shader.fragment;
        if (!compiled.contains(text)) compiled.emplace(text, compile_spirv(shader));
        return compiled.at(text);
    }};
}

} // namespace motes::test
