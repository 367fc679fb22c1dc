find_package(LibArchive REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)

motes_add_library(import import)
target_link_libraries(motes_import
    PUBLIC motes::core
    PRIVATE motes::image motes::mesh pugixml::pugixml LibArchive::LibArchive ZLIB::ZLIB fmt::fmt)
motes_use(motes_import PRIVATE yaml)
