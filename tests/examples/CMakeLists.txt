motes_add_tests(examples FOLDERS examples LIBRARIES motes::core motes::image)
add_dependencies(examples_tests example-draw_data example-tour example-ten_lines
    example-gl_loop)
if(MOTES_IMPORT)
    add_dependencies(examples_tests example-import)
endif()
target_compile_definitions(examples_tests PRIVATE MOTES_BIN_DIR="${PROJECT_BINARY_DIR}/bin")

add_test(NAME Embedding.AParentProjectGetsTheCoreAlone
    COMMAND ${CMAKE_COMMAND} --fresh -G ${CMAKE_GENERATOR}
        -S ${CMAKE_CURRENT_SOURCE_DIR}/parent -B ${CMAKE_CURRENT_BINARY_DIR}/parent
        -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} "-DCMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH}")
