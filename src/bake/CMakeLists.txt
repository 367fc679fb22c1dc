find_package(glm REQUIRED)
find_package(fmt REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cgif REQUIRED IMPORTED_TARGET GLOBAL cgif)
pkg_check_modules(libwebpmux REQUIRED IMPORTED_TARGET GLOBAL libwebpmux)

motes_add_library(bake bake)
target_link_libraries(motes_bake
    PUBLIC motes::gl
    PRIVATE motes::gpu motes::mesh $<BUILD_INTERFACE:glm::glm> fmt::fmt PkgConfig::cgif PkgConfig::libwebp
        PkgConfig::libwebpmux)
target_link_libraries(motes_bake PRIVATE ZLIB::ZLIB)
target_include_directories(motes_bake SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
