# Makes the program example-NAME from NAME.cpp, linked to the given libraries.
function(motes_add_example name)
    add_executable(example-${name} ${name}.cpp)
    motes_configure(example-${name})
    target_link_libraries(example-${name} PRIVATE ${ARGN})
endfunction()

motes_add_example(draw_data motes::core)
motes_add_example(tour motes::core)
if(MOTES_GL)
    motes_add_example(ten_lines motes::gl)
    find_package(SDL2 REQUIRED)
    motes_add_example(gl_loop motes::gl SDL2::SDL2 PkgConfig::epoxy)
endif()
