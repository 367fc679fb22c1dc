find_package(Fontconfig REQUIRED)
find_package(Threads REQUIRED)

# The document and how it plays. It has no window and no widgets.
file(GLOB model_sources CONFIGURE_DEPENDS model/*.cpp)
add_library(motes_editor_model STATIC ${model_sources})
motes_configure(motes_editor_model)
target_include_directories(motes_editor_model PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(motes_editor_model
    PUBLIC motes::core motes::bake
    PRIVATE motes::image motes::import motes::mesh Threads::Threads)
motes_use(motes_editor_model PUBLIC glm)
motes_use(motes_editor_model PRIVATE fmt fast_float)

# The widgets are part of the program, and share the window of `motes play`.
file(GLOB widget_sources CONFIGURE_DEPENDS ui/*.cpp)
target_sources(motes PRIVATE ${widget_sources})
target_link_libraries(motes PRIVATE motes_editor_model Fontconfig::Fontconfig Threads::Threads)
# Their time goes to the libraries, so they gain nothing from a slower build.
target_compile_options(motes_editor_model PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O1>)
target_compile_options(motes PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O1>)

# The libraries stay as they are, so this adds little to a build that has them.
option(MOTES_SANITIZE_EDITOR "Put the motes program and the editor's tests under ASan and UBSan" OFF)
if(MOTES_SANITIZE_EDITOR)
    target_compile_options(motes_editor_model PUBLIC
        -O0 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
    target_link_options(motes_editor_model PUBLIC -fsanitize=address,undefined)
endif()
