find_package(glm REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cgif REQUIRED IMPORTED_TARGET GLOBAL cgif)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET GLOBAL libwebp libwebpmux)

motes_add_library(bake bake)
target_link_libraries(motes_bake
    PUBLIC motes::gl
    PRIVATE motes::mesh glm::glm fmt::fmt PkgConfig::cgif PkgConfig::webp)
target_include_directories(motes_bake SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
