# A game that takes motes as a subdirectory. Configuring it fails if it gets more than the core.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

add_subdirectory(../../.. motes)
add_executable(game ../../../examples/draw_data.cpp)
target_link_libraries(game PRIVATE motes::core)

foreach(target motes motes_image motes_import motes_gl motes-bench engine_tests)
    if(TARGET ${target})
        message(FATAL_ERROR "The parent project got ${target}, which it did not ask for")
    endif()
endforeach()
get_target_property(options motes::core INTERFACE_COMPILE_OPTIONS)
if(options)
    message(FATAL_ERROR "motes::core passes on compiler options: ${options}")
endif()
