if(NOT MOTES_IMPORT OR NOT MOTES_GL OR NOT MOTES_SHADERS)
    message(FATAL_ERROR "MOTES_APPS needs MOTES_IMPORT, MOTES_GL and MOTES_SHADERS")
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(motes ${sources})
motes_configure(motes)
target_include_directories(motes PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(motes PRIVATE
    motes::core motes::image motes::mesh motes::import motes::gl motes::gpu motes::bake motes::scene motes::shaders
    PkgConfig::epoxy ${CMAKE_DL_LIBS})
motes_use(motes PRIVATE CLI11 fast_float fmt glm SDL2 imgui TBB)
