find_package(ZLIB REQUIRED)

motes_add_library(mesh)
target_link_libraries(motes_mesh PUBLIC motes::core PRIVATE ZLIB::ZLIB)
motes_use(motes_mesh PRIVATE fmt)
