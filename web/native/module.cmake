# What the package's two WebAssembly modules share. Each is a project of its own, as they compile the
# engine differently. scripts/web configures them with Emscripten.
set(SOURCES "" CACHE PATH "The folder that holds Debian's source packages")
set(FMT_HEADERS "" CACHE PATH "Of fmt 12. Debian's is older, and cannot be told to be small")
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../..)
set(native ${CMAKE_CURRENT_LIST_DIR})
set(generated ${native}/../src/generated)

add_library(fmt::fmt INTERFACE IMPORTED GLOBAL)
target_include_directories(fmt::fmt INTERFACE ${FMT_HEADERS})
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY FMT_OPTIMIZE_SIZE=2 FMT_USE_INT128=0)

add_compile_options(-msimd128 -fwasm-exceptions -Oz -DNDEBUG -ffile-prefix-map=${root}=)
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
add_subdirectory(${root} motes EXCLUDE_FROM_ALL)
# Highway turns exceptions off, and then takes a kind of longjmp that cannot be mixed with ours.
target_compile_options(hwy PRIVATE -sSUPPORT_LONGJMP=wasm)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(NODE node REQUIRED)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${root}/include/motes/*.h)
add_custom_command(OUTPUT ${generated}/c.ts core.txt importers.txt
    COMMAND Python3::Interpreter ${native}/describe_c_api.py
        ${CMAKE_C_COMPILER} ${root}/include ${generated}
    DEPENDS ${native}/describe_c_api.py ${native}/core/core.h ${native}/importers/importers.h ${headers}
    COMMENT "Describing the C API" VERBATIM)

set(views HEAPU8,HEAPU16,HEAPU32,HEAPF32,HEAPF64,HEAPU64)

# Makes NAME.js and NAME.wasm, which export what NAME.h declares. The rest are the linker's options.
function(add_module name)
    set(exports ${PROJECT_BINARY_DIR}/${name}.txt)
    add_executable(${name} ${name}.cpp ${exports})
    target_include_directories(${name} PRIVATE ${root}/src)
    set_target_properties(${name} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${generated} LINK_DEPENDS "${exports};${native}/order_functions.js")
    # Inlining a long function, or cutting the zeros out of data, costs bytes after gzip.
    set(passes --one-caller-inline-max-function-size=30,--skip-pass=memory-packing)
    string(APPEND passes ,--traps-never-happen,-Oz)
    target_link_options(${name} PRIVATE -Os -msimd128 -fwasm-exceptions --no-entry -Wno-version-check
        -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0 -sAUTO_NATIVE_LIBRARIES=0
        -sINCOMING_MODULE_JS_API=instantiateWasm -sEXPORTED_FUNCTIONS=@${exports}
        -sBINARYEN_EXTRA_PASSES=${passes} -sSTACK_SIZE=2MB -sALLOW_MEMORY_GROWTH ${ARGN})
    add_custom_command(TARGET ${name} POST_BUILD
        COMMAND ${NODE} ${native}/order_functions.js ${generated}/${name}.wasm VERBATIM)
endfunction()
