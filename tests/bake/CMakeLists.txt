find_package(PkgConfig REQUIRED)
pkg_check_modules(webpdemux REQUIRED IMPORTED_TARGET libwebpdemux)

motes_add_tests(bake FOLDERS bake LIBRARIES motes::bake PkgConfig::webpdemux)
