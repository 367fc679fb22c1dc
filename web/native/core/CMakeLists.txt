# The module that every game loads. A test holds it to 500 KB after gzip.
cmake_minimum_required(VERSION 3.25)
project(motes_web_core LANGUAGES C CXX)

include(../module.cmake)

target_compile_definitions(motes_core PRIVATE MOTES_NO_HELP)
target_include_directories(motes_core BEFORE PRIVATE include)
target_compile_options(motes_core PRIVATE -flto -fno-rtti -fassume-nothrow-exception-dtor)

# platform.cpp and presets.cpp take the place of these.
set(replaced effect/file.cpp effect/from_chars.cpp load/presets.cpp snapshot/released_texts.cpp)
list(TRANSFORM replaced PREPEND ${root}/src/core/)
set_source_files_properties(${replaced} TARGET_DIRECTORY motes_core PROPERTIES HEADER_FILE_ONLY ON)

# Takes options, and the folders of the core that they are for.
function(add_folder_options options)
    set(units ${PROJECT_BINARY_DIR}/motes/src/core/CMakeFiles/motes_core.dir/Unity)
    list(TRANSFORM ARGN REPLACE ".+" "${units}/unity_src_core_\\0_cxx.cxx")
    set_property(SOURCE ${ARGN} TARGET_DIRECTORY motes_core APPEND PROPERTY COMPILE_OPTIONS ${options})
endfunction()

# The kernels and the built-in textures are inlined for speed. No loop is unrolled: browsers do that.
get_target_property(kernels motes_core SOURCES)
list(FILTER kernels INCLUDE REGEX "/kernels_[a-z]+\\.cpp$")
set_source_files_properties(${kernels} TARGET_DIRECTORY motes_core
    PROPERTIES COMPILE_OPTIONS "-Os;-fno-lto")
add_folder_options(-Os texture)
# This converts each record for a host with other axes, as PixiJS is.
add_folder_options("-O2;-fno-lto" conventions)

# Small functions with small stack frames look alike, and so compress better than what inlining
# makes of them.
set(less_inlining -inline-max-stacksize=0 -inline-call-penalty=0 -inline-instr-cost=10
    -inline-memaccess-cost=5)
# These passes copy code to make it quicker.
set(less_copying -jump-threading-threshold=0 -enable-pre=false -enable-load-pre=false
    -disable-licm-promotion -disable-machine-licm -disable-early-taildup -disable-tail-duplicate
    -disable-block-placement)
set(for_size ${less_inlining} ${less_copying})
list(TRANSFORM for_size PREPEND -mllvm=)
add_folder_options("${for_size}" api c collide compile draw effect geometry load
    material material_layers modules program render snapshot view world)
list(TRANSFORM for_size PREPEND LINKER:)

# These folders hold nothing of a world's, and catch nothing. If memory runs out in one, the error
# still reaches the caller, and only what was being built is not freed.
add_folder_options(-fignore-exceptions
    compile effect geometry load material material_layers modules render texture view)

# platform.cpp also defines two of libc++'s functions.
add_module(core ${for_size} LINKER:--allow-multiple-definition -sFILESYSTEM=0 -sALLOW_TABLE_GROWTH -sMALLOC=emmalloc
    --js-library=${PROJECT_SOURCE_DIR}/read_number.js
    -sEXPORTED_RUNTIME_METHODS=${views},addFunction,removeFunction)
set_property(TARGET core APPEND PROPERTY LINK_DEPENDS ${PROJECT_SOURCE_DIR}/read_number.js)
target_sources(core PRIVATE platform.cpp presets.cpp)
target_compile_definitions(core PRIVATE MOTES_NO_HELP)
target_compile_options(core PRIVATE -flto -fno-rtti)
target_link_libraries(core PRIVATE motes::core)
