if(NOT MOTES_IMPORT OR NOT MOTES_GL OR NOT MOTES_SHADERS)
    message(FATAL_ERROR "MOTES_APPS needs MOTES_IMPORT, MOTES_GL and MOTES_SHADERS")
endif()

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(SDL2 REQUIRED)
find_package(TBB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(motes ${sources})
motes_configure(motes)
target_include_directories(motes PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(motes PRIVATE
    motes::core motes::image motes::mesh motes::import motes::gl motes::gpu motes::bake motes::scene motes::shaders CLI11::CLI11 fmt::fmt
    glm::glm PkgConfig::imgui SDL2::SDL2 PkgConfig::epoxy TBB::tbb ${CMAKE_DL_LIBS})
