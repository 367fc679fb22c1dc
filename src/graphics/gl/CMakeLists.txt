find_package(PkgConfig REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET GLOBAL epoxy)

motes_add_library(gl)
target_link_libraries(motes_gl
    PUBLIC motes::core
    PRIVATE PkgConfig::epoxy ${CMAKE_DL_LIBS}
        $<$<PLATFORM_ID:Windows>:gdi32> "$<$<PLATFORM_ID:Darwin>:-framework OpenGL>")
