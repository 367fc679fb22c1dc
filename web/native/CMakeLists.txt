# The package's two WebAssembly modules. scripts/web configures this with Emscripten.
cmake_minimum_required(VERSION 3.25)
project(motes_web LANGUAGES C CXX)

set(SOURCES "" CACHE PATH "The folder that holds Debian's source packages")
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
set(generated ${PROJECT_SOURCE_DIR}/../src/generated)

add_compile_options(-msimd128 -fwasm-exceptions -Oz -DNDEBUG -ffile-prefix-map=${root}=)
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
add_subdirectory(${root} motes EXCLUDE_FROM_ALL)
# Highway turns exceptions off, and then takes a kind of longjmp that cannot be mixed with ours.
target_compile_options(hwy PRIVATE -sSUPPORT_LONGJMP=wasm)
# The format strings of fmt 10 are not constant to clang 20 and later.
target_compile_options(fmt PUBLIC -DFMT_CONSTEVAL= -Wno-deprecated-literal-operator)
# This leaves out the standard library's locales.
target_compile_definitions(fmt PUBLIC FMT_STATIC_THOUSANDS_SEPARATOR=\',\')
include(libraries.cmake)

# Takes an option, and the folders of the core that it is for.
function(add_folder_option option)
    set(units ${PROJECT_BINARY_DIR}/motes/src/core/CMakeFiles/motes_core.dir/Unity)
    list(TRANSFORM ARGN REPLACE ".+" "${units}/unity_src_core_\\0_cxx.cxx")
    set_property(SOURCE ${ARGN} TARGET_DIRECTORY motes_core APPEND PROPERTY COMPILE_OPTIONS ${option})
endfunction()

# The kernels and the built-in textures are compiled for speed, and all else for size.
target_compile_options(motes_core PRIVATE -flto -fno-rtti)
get_target_property(kernels motes_core SOURCES)
list(FILTER kernels INCLUDE REGEX "/kernels_[a-z]+\\.cpp$")
set_source_files_properties(${kernels} TARGET_DIRECTORY motes_core PROPERTIES COMPILE_OPTIONS -O2)
add_folder_option(-O2 texture)

# These folders hold nothing of a world's, and catch nothing. If memory runs out in one, the error
# still reaches the caller, and only what was being built is not freed.
add_folder_option(-fignore-exceptions
    compile effect geometry load material material_layers modules texture)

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

find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${root}/include/motes/*.h)
add_custom_command(OUTPUT ${generated}/c.ts core.txt importers.txt
    COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/describe_c_api.py
        ${CMAKE_C_COMPILER} ${root}/include ${generated}
    DEPENDS describe_c_api.py core.h importers.h ${headers}
    COMMENT "Describing the C API" VERBATIM)
add_custom_target(c_api DEPENDS ${generated}/c.ts)

# Makes NAME.js and NAME.wasm, which export what NAME.h declares. Inlining a long function saves a
# few bytes, and costs more than that after gzip.
function(add_module name)
    add_executable(${name} ${name}.cpp)
    add_dependencies(${name} c_api)
    set_target_properties(${name} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${generated} LINK_DEPENDS ${PROJECT_BINARY_DIR}/${name}.txt)
    target_link_options(${name} PRIVATE -Os -msimd128 -fwasm-exceptions --no-entry -Wno-version-check
        -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0 -sAUTO_NATIVE_LIBRARIES=0
        -sINCOMING_MODULE_JS_API=instantiateWasm -sEXPORTED_FUNCTIONS=@${name}.txt
        -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=30
        -sSTACK_SIZE=2MB -sALLOW_MEMORY_GROWTH ${ARGN})
endfunction()

set(views HEAPU8,HEAPU16,HEAPU32,HEAPF32,HEAPF64,HEAPU64)
add_module(core -sFILESYSTEM=0 -sALLOW_TABLE_GROWTH
    -sEXPORTED_RUNTIME_METHODS=${views},addFunction,removeFunction)
target_link_libraries(core PRIVATE web_image)
add_module(importers -sEXPORTED_RUNTIME_METHODS=${views},FS)
target_link_libraries(importers PRIVATE web_import)
