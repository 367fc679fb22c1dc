motes_add_library(vulkan)
target_link_libraries(motes_vulkan PUBLIC motes::core PRIVATE ${CMAKE_DL_LIBS})
motes_use(motes_vulkan PUBLIC VulkanHeaders)
# Vulkan's structs are meant to be zero wherever they are not filled in.
set(MOTES_VULKAN_STRUCTS $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wno-missing-field-initializers>
    CACHE INTERNAL "")
target_compile_options(motes_vulkan PRIVATE ${MOTES_VULKAN_STRUCTS})
