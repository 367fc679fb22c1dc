motes_add_library(core effect program modules collide material compile load world snapshot draw api texture geometry view conventions memory render c)
motes_use(motes_core PRIVATE hwy fmt RapidJSON fast_float)
set_source_files_properties(load/version.cpp PROPERTIES
    COMPILE_DEFINITIONS MOTES_VERSION="${PROJECT_VERSION}")

set(embed_script ${PROJECT_SOURCE_DIR}/cmake/embed_presets.cmake)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded_presets.inc)
file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/effects/*.json)
# This list changes when a preset is removed or renamed, which no preset's own time shows.
file(CONFIGURE OUTPUT preset_list.txt CONTENT "@presets@" @ONLY)
add_custom_command(OUTPUT ${embedded}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/effects -DOUTPUT=${embedded}
        -P ${embed_script}
    DEPENDS ${presets} ${embed_script} ${CMAKE_CURRENT_BINARY_DIR}/preset_list.txt
    COMMENT "Embedding the presets"
    VERBATIM)
target_sources(motes_core PRIVATE ${embedded})
set_source_files_properties(load/presets.cpp PROPERTIES
    INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})

# A renderer opens image and mesh files itself, unless it leaves that to the host's loaders.
function(motes_link_asset_files renderer)
    if(MOTES_ASSET_FILES)
        target_link_libraries(${renderer} PUBLIC motes::image motes::mesh)
    else()
        target_compile_definitions(${renderer} PRIVATE MOTES_NO_ASSET_FILES)
    endif()
endfunction()

if(MOTES_C_LIBRARY)
    include(${PROJECT_SOURCE_DIR}/cmake/c_library.cmake)
endif()
if(MOTES_IMPORT OR (MOTES_ASSET_FILES AND (MOTES_GL OR MOTES_VULKAN)))
    add_subdirectory(image)
    add_subdirectory(mesh)
endif()
if(MOTES_IMPORT)
    add_subdirectory(import)
    target_link_libraries(motes_import PRIVATE motes::mesh)
endif()
if(MOTES_SHADERS)
    add_subdirectory(shaders)
endif()
if(MOTES_GL)
    add_subdirectory(gl)
    motes_link_asset_files(motes_gl)
    add_subdirectory(gpu)
endif()
if(MOTES_VULKAN AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/vulkan)
    add_subdirectory(vulkan)
    motes_link_asset_files(motes_vulkan)
endif()
