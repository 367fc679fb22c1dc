find_package(GTest REQUIRED)
find_package(SDL2 REQUIRED)

motes_add_tests(demos FOLDERS scene demos LIBRARIES motes_games SDL2::SDL2)
add_dependencies(demos_tests motes-demo)
target_compile_definitions(demos_tests PRIVATE MOTES_PROGRAM="$<TARGET_FILE:motes-demo>")
