find_package(ZLIB REQUIRED)

motes_add_library(mesh mesh)
target_link_libraries(motes_mesh PUBLIC motes::core PRIVATE ZLIB::ZLIB fmt::fmt)
