motes_add_tests(examples FOLDERS examples LIBRARIES motes::core motes::image)
add_dependencies(examples_tests example-draw_data example-tour example-ten_lines
    example-gl_loop example-sdl_2d example-archive example-shaders example-modifiers
    example-minimal example-bullets example-box2d example-gpu recipes)
if(MOTES_IMPORT)
    add_dependencies(examples_tests example-import example-picture)
endif()
if(TARGET example-scene)
    add_dependencies(examples_tests example-scene)
endif()
target_compile_definitions(examples_tests PRIVATE MOTES_BIN_DIR="${PROJECT_BINARY_DIR}/bin")

if(TARGET example-sfml)
    motes_add_tests(hosts FOLDERS examples/hosts LIBRARIES motes::gl)
    add_dependencies(hosts_tests example-sfml example-osg example-irrlicht)
    target_compile_definitions(hosts_tests PRIVATE MOTES_BIN_DIR="${PROJECT_BINARY_DIR}/bin")
    target_compile_options(hosts_tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O1>)
endif()
