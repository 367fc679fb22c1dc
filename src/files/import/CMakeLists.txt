find_package(LibArchive REQUIRED)
find_package(ZLIB REQUIRED)

motes_add_library(import)
target_link_libraries(motes_import
    PUBLIC motes::core
    PRIVATE motes::image motes::mesh LibArchive::LibArchive ZLIB::ZLIB)
motes_use(motes_import PRIVATE fmt pugixml RapidJSON yaml)
