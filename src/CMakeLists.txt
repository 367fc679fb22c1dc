find_package(hwy REQUIRED)
find_package(fmt REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)

motes_add_library(core effect program modules compile load world draw texture)
target_link_libraries(motes_core PRIVATE hwy::hwy fmt::fmt)
target_include_directories(motes_core SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
set_source_files_properties(load/version.cpp PROPERTIES
    COMPILE_DEFINITIONS MOTES_VERSION="${PROJECT_VERSION}")
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Every target must round alike, so nothing is fused or reordered.
    target_compile_options(motes_core PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
endif()

if(MOTES_IMPORT OR MOTES_GL)
    add_subdirectory(image)
endif()
if(MOTES_IMPORT)
    add_subdirectory(import)
endif()
if(MOTES_GL)
    add_subdirectory(gl)
endif()
