find_package(GTest REQUIRED)
include(GoogleTest)

# Makes the program NAME_tests from the .cpp files of the given FOLDERS.
function(motes_add_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LIBRARIES")
    list(TRANSFORM arg_FOLDERS PREPEND ${PROJECT_SOURCE_DIR}/tests/)
    list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
    file(GLOB sources CONFIGURE_DEPENDS ${arg_FOLDERS})
    add_executable(${name}_tests ${sources})
    motes_configure(${name}_tests)
    # Optimising a test takes far longer than it saves. The libraries keep their own level.
    target_compile_options(${name}_tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
    target_include_directories(${name}_tests PRIVATE
        ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
    target_compile_definitions(${name}_tests PRIVATE MOTES_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(${name}_tests PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        PROPERTIES LABELS ${name} TIMEOUT 300)
endfunction()

set_source_files_properties(collide/brute_force.cpp collide/containers.cpp PROPERTIES
    COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O2>)

motes_add_tests(format FOLDERS effect load texture LIBRARIES motes::core)
motes_add_tests(engine FOLDERS program modules material collide compile world snapshot draw view render LIBRARIES motes::core)
motes_add_tests(c FOLDERS c LIBRARIES motes::core)
add_subdirectory(compat)
add_test(NAME Layers.FoldersIncludeEachOtherOneWay
    COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)

# A game may be built for a newer processor than the one that runs these tests.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    find_package(hwy REQUIRED)
    foreach(processor IN ITEMS x86-64-v3 sapphirerapids)
        add_test(NAME Kernels.CompileFor/${processor}
            COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -march=${processor}
                -I${PROJECT_SOURCE_DIR}/src -I${PROJECT_SOURCE_DIR}/include
                "-I$<JOIN:$<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>,;-I>"
                ${PROJECT_SOURCE_DIR}/src/core/draw/kernels_simd.cpp
            COMMAND_EXPAND_LISTS)
    endforeach()
endif()

# The scripts build this in a project of its own. Here it meets the warnings and the linter.
add_executable(hashes package/hashes.c)
motes_configure(hashes)
target_link_libraries(hashes PRIVATE motes::core)

find_package(Threads REQUIRED)
motes_add_tests(threads FOLDERS threads LIBRARIES motes::core Threads::Threads)
motes_add_tests(property FOLDERS property LIBRARIES motes::core Threads::Threads)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    motes_add_tests(allocation FOLDERS allocation LIBRARIES motes::core)
endif()
if(MOTES_IMPORT)
    add_subdirectory(import)
endif()
if(MOTES_SHADERS)
    add_subdirectory(shaders)
endif()
if(MOTES_GL)
    add_subdirectory(gl)
endif()
if(TARGET motes::vulkan AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/vulkan)
    add_subdirectory(vulkan)
endif()
if(TARGET motes::bake)
    add_subdirectory(bake)
endif()
if(MOTES_APPS)
    add_subdirectory(cli)
    add_subdirectory(editor)
endif()
if(MOTES_EXAMPLES AND MOTES_GL)
    add_subdirectory(examples)
endif()
