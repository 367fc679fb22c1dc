find_package(JPEG REQUIRED)
find_package(ZLIB REQUIRED)

motes_add_tests(import FOLDERS image mesh import import/godot fuzz
    LIBRARIES fuzz_targets motes::import motes::image motes::mesh JPEG::JPEG ZLIB::ZLIB)

if(MOTES_GL)
    motes_add_tests(godot_runner FOLDERS import/runner
        LIBRARIES motes::gl motes::import motes::image motes::mesh)
    motes_use(godot_runner_tests PRIVATE fmt)
endif()
