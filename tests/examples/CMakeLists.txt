motes_add_tests(examples FOLDERS examples LIBRARIES motes::core motes::image)
add_dependencies(examples_tests example-draw_data example-tour example-ten_lines
    example-gl_loop example-sdl_2d)
if(MOTES_IMPORT)
    add_dependencies(examples_tests example-import)
endif()
target_compile_definitions(examples_tests PRIVATE MOTES_BIN_DIR="${PROJECT_BINARY_DIR}/bin")
