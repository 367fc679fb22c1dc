motes_add_library(core)
motes_use(motes_core PRIVATE hwy fmt RapidJSON fast_float xxhash)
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
