motes_add_tests(editor FOLDERS editor LIBRARIES motes_editor_model motes::image)
add_dependencies(editor_tests motes)
target_compile_definitions(editor_tests PRIVATE MOTES_PROGRAM="$<TARGET_FILE:motes>")

# The player, apart from its window.
set(player console effect_argument jobs play/entry play/file_watch play/navigation play/player)
list(TRANSFORM player REPLACE ".+" "${PROJECT_SOURCE_DIR}/apps/cli/\\0.cpp")
target_sources(editor_tests PRIVATE ${player})
target_include_directories(editor_tests PRIVATE ${PROJECT_SOURCE_DIR}/apps/cli)
target_link_libraries(editor_tests PRIVATE motes::import)
motes_use(editor_tests PRIVATE fmt TBB)
