#include "graphics/vulkan/offscreen/system_loader.hpp"

#include <string>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace motes::vulkan::detail {

Result<PFN_vkGetInstanceProcAddr> open_loader() {
#ifdef _WIN32
    const char* name = "vulkan-1.dll";
    const HMODULE library = LoadLibraryA(name);
    const auto found = reinterpret_cast<void (*)()>(
        library != nullptr ? GetProcAddress(library, "vkGetInstanceProcAddr") : nullptr);
#else
#ifdef __APPLE__
    const char* name = "libvulkan.1.dylib";
#else
    const char* name = "libvulkan.so.1";
#endif
    void* library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    void* found = library != nullptr ? dlsym(library, "vkGetInstanceProcAddr") : nullptr;
#endif
    if (found == nullptr) return Error{"Vulkan is not installed: there is no " + std::string(name)};
    return reinterpret_cast<PFN_vkGetInstanceProcAddr>(found);
}

} // namespace motes::vulkan::detail
