find_package(JPEG REQUIRED)
find_package(ZLIB REQUIRED)

motes_add_tests(import FOLDERS image mesh import
    LIBRARIES motes::import motes::image motes::mesh JPEG::JPEG ZLIB::ZLIB)
