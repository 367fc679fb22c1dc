motes_add_tests(cli FOLDERS cli LIBRARIES motes::core motes::image)
add_dependencies(cli_tests motes)
target_compile_definitions(cli_tests PRIVATE MOTES_PROGRAM="$<TARGET_FILE:motes>")
target_include_directories(cli_tests SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
