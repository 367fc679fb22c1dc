if(NOT TARGET example-vulkan OR NOT TARGET motes::bake)
    return()
endif()
find_package(Vulkan REQUIRED)
motes_add_tests(vulkan FOLDERS vulkan
    LIBRARIES motes::vulkan motes::shaders motes::bake Vulkan::Vulkan)
target_compile_options(vulkan_tests PRIVATE ${MOTES_VULKAN_STRUCTS})
target_compile_definitions(vulkan_tests PRIVATE MOTES_BIN_DIR="${PROJECT_BINARY_DIR}/bin")
add_dependencies(vulkan_tests example-vulkan)
