find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libwebpdemux REQUIRED IMPORTED_TARGET GLOBAL libwebpdemux)
pkg_check_modules(libwebp REQUIRED IMPORTED_TARGET GLOBAL libwebp)

motes_add_library(image)
target_link_libraries(motes_image
    PUBLIC motes::core
    PRIVATE PNG::PNG JPEG::JPEG TIFF::TIFF PkgConfig::libwebpdemux PkgConfig::libwebp)
motes_use(motes_image PRIVATE fmt)
