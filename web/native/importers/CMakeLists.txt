# The module that is loaded on demand: the importers, the readers of images and meshes, and the schema.
cmake_minimum_required(VERSION 3.25)
project(motes_web_importers LANGUAGES C CXX)

include(../module.cmake)
include(libraries.cmake)
target_compile_options(motes_core PRIVATE -fno-rtti)

# Makes the library of a folder of src/files/, with the libraries that are built here.
function(add_optional_library folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/src/files/${folder}/*.cpp)
    add_library(web_${folder} STATIC EXCLUDE_FROM_ALL ${sources})
    target_link_libraries(web_${folder} PUBLIC motes::core ${ARGN})
    motes_use(web_${folder} PUBLIC fmt RapidJSON fast_float)
    target_include_directories(web_${folder} PUBLIC ${root}/src)
    target_compile_options(web_${folder} PRIVATE -ffp-contract=off)
endfunction()

add_optional_library(image png jpeg tiff webp)
add_optional_library(mesh z)
add_optional_library(import web_image web_mesh pugixml yaml archive)
block()
    set(PROJECT_SOURCE_DIR ${root})
    motes_join_sources(${CMAKE_CURRENT_SOURCE_DIR})
endblock()

add_module(importers -sEXPORTED_RUNTIME_METHODS=${views},FS)
target_link_libraries(importers PRIVATE web_import)
