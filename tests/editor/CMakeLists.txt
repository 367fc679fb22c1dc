motes_add_tests(editor FOLDERS editor LIBRARIES motes_editor_model motes::image)
add_dependencies(editor_tests motes)
target_compile_definitions(editor_tests PRIVATE MOTES_PROGRAM="$<TARGET_FILE:motes>")
