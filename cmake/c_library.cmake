# motes::c is the core as a shared library for other languages: libmotes.so, libmotes.dylib or
# motes.dll. It is linked from the core's own objects, and exports the C API alone.
add_library(motes_c SHARED $<TARGET_OBJECTS:motes_core>)
add_library(motes::c ALIAS motes_c)
set_property(GLOBAL APPEND PROPERTY MOTES_LIBRARIES c)
set_target_properties(motes_core PROPERTIES POSITION_INDEPENDENT_CODE ON)
# What a parent has hidden cannot be exported.
if(NOT PROJECT_IS_TOP_LEVEL OR CMAKE_CXX_VISIBILITY_PRESET OR CMAKE_CXX_FLAGS MATCHES visibility)
    set_target_properties(motes_core PROPERTIES CXX_VISIBILITY_PRESET default)
endif()
set_target_properties(motes_c PROPERTIES
    OUTPUT_NAME motes
    PDB_NAME motes_c
    LINKER_LANGUAGE CXX
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_include_directories(motes_c INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
motes_use(motes_c PRIVATE hwy fmt)

if(WIN32)
    set(patterns c/*.h material.h render_plan.h)
    list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/include/motes/)
    file(GLOB headers CONFIGURE_DEPENDS ${patterns})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
    set(exports "EXPORTS\n")
    foreach(header IN LISTS headers)
        file(READ ${header} text)
        string(REGEX REPLACE "//[^\n]*" "" text "${text}")
        string(REGEX MATCHALL "motes_[a-z0-9_]+\\(" functions "${text}")
        string(REPLACE "(" "\n" functions ${functions} "")
        string(APPEND exports ${functions})
    endforeach()
    file(CONFIGURE OUTPUT motes.def CONTENT "@exports@" @ONLY)
    target_sources(motes_c PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/motes.def)
    set_target_properties(motes_c PROPERTIES PREFIX "")
    target_link_options(motes_c PRIVATE $<$<BOOL:${MINGW}>:-static>)
elseif(APPLE)
    target_link_options(motes_c PRIVATE LINKER:-exported_symbol,_motes_*)
else()
    file(CONFIGURE OUTPUT c_exports.map CONTENT "{ global: motes_*; local: *; };\n")
    # Linked with -ffast-math, a library changes the floating-point mode of all who load it.
    target_link_options(motes_c PRIVATE -fno-fast-math
        LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/c_exports.map)
endif()
