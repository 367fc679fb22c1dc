# The packages that motes fetches where it does not find them. The rest are C libraries that every
# package manager has: the image codecs, zlib, libarchive, libepoxy and Fontconfig.
include(${CMAKE_CURRENT_LIST_DIR}/find_or_fetch.cmake)

# The core.
motes_declare_package(hwy google/highway 1.2.0 TARGETS hwy::hwy
    OPTIONS HWY_ENABLE_CONTRIB=OFF HWY_ENABLE_EXAMPLES=OFF HWY_ENABLE_TESTS=OFF)
motes_declare_package(fmt fmtlib/fmt 12.1.0 TARGETS fmt::fmt OPTIONS FMT_INSTALL=ON)
motes_declare_package(RapidJSON Tencent/rapidjson v1.1.0 HEADER rapidjson/reader.h INCLUDES include)
motes_declare_package(fast_float fastfloat/fast_float v8.0.0
    HEADER fast_float/fast_float.h INCLUDES include)
motes_declare_package(xxhash Cyan4973/xxHash v0.8.3 HEADER xxhash.h INCLUDES .)

# The other libraries.
motes_declare_package(glm g-truc/glm 0.9.9.8 HEADER glm/glm.hpp INCLUDES .)
motes_declare_package(pugixml zeux/pugixml v1.14 TARGETS pugixml::pugixml)
motes_declare_package(yaml yaml/libyaml 0.2.5 MODULE yaml-0.1
    SOURCES src/api.c src/loader.c src/parser.c src/reader.c src/scanner.c INCLUDES include
    DEFINITIONS YAML_DECLARE_STATIC YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5
        YAML_VERSION_STRING="0.2.5")
motes_declare_package(cgif dloebl/cgif v0.5.0 MODULE cgif
    SOURCES src/cgif.c src/cgif_raw.c INCLUDES inc)
motes_declare_package(SDL2 libsdl-org/SDL release-2.32.4 TARGETS SDL2::SDL2
    OPTIONS SDL_SHARED=OFF SDL_STATIC=ON SDL_STATIC_PIC=ON SDL_TEST=OFF SDL2_DISABLE_INSTALL=OFF)
motes_declare_package(VulkanHeaders KhronosGroup/Vulkan-Headers vulkan-sdk-1.4.304.1
    HEADER vulkan/vulkan_core.h INCLUDES include)
motes_declare_package(glslang KhronosGroup/glslang 15.1.0
    TARGETS glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits
    OPTIONS ENABLE_OPT=OFF ENABLE_GLSLANG_BINARIES=OFF ENABLE_SPVREMAPPER=OFF BUILD_EXTERNAL=OFF
        GLSLANG_ENABLE_INSTALL=ON)
motes_declare_package(spirv_cross KhronosGroup/SPIRV-Cross vulkan-sdk-1.4.304.1
    MODULE spirv-cross-c-shared
    SOURCES spirv_cfg.cpp spirv_cross.cpp spirv_cross_c.cpp spirv_cross_parsed_ir.cpp
        spirv_glsl.cpp spirv_hlsl.cpp spirv_msl.cpp spirv_parser.cpp
    DEFINITIONS SPIRV_CROSS_C_API_GLSL=1 SPIRV_CROSS_C_API_HLSL=1 SPIRV_CROSS_C_API_MSL=1
    INCLUDES .)

# The programs.
motes_declare_package(CLI11 CLIUtils/CLI11 v2.4.1 TARGETS CLI11::CLI11)
motes_declare_package(TBB uxlfoundation/oneTBB v2022.1.0 TARGETS TBB::tbb
    OPTIONS TBB_TEST=OFF TBB_STRICT=OFF TBBMALLOC_BUILD=OFF TBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON)
motes_declare_package(imgui ocornut/imgui v1.90.1 TARGETS imgui::imgui MODULE imgui
    SOURCES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp misc/cpp/imgui_stdlib.cpp
        backends/imgui_impl_opengl3.cpp backends/imgui_impl_sdl2.cpp
    DEFINITIONS IMGUI_DISABLE_DEMO_WINDOWS USES SDL2 INCLUDES . backends misc/cpp)
