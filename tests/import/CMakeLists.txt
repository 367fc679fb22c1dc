find_package(JPEG REQUIRED)
find_package(ZLIB REQUIRED)

motes_add_tests(import FOLDERS image mesh import import/godot fuzz
    LIBRARIES fuzz_targets motes::import motes::image motes::mesh JPEG::JPEG ZLIB::ZLIB)
