find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libwebpmux REQUIRED IMPORTED_TARGET GLOBAL libwebpmux)

motes_add_library(bake)
target_link_libraries(motes_bake
    PUBLIC motes::gl
    PRIVATE motes::gpu motes::mesh PkgConfig::libwebp PkgConfig::libwebpmux ZLIB::ZLIB)
motes_use(motes_bake PRIVATE cgif fmt glm RapidJSON)
if(TARGET motes::vulkan AND TARGET motes::shaders)
    target_link_libraries(motes_bake PRIVATE motes::vulkan motes::shaders)
    target_compile_definitions(motes_bake PRIVATE MOTES_HAS_VULKAN)
endif()
