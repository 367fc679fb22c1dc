find_package(JPEG REQUIRED)
find_package(ZLIB REQUIRED)

motes_add_tests(import FOLDERS image import
    LIBRARIES motes::import motes::image JPEG::JPEG ZLIB::ZLIB)
