find_package(Threads REQUIRED)
find_package(glslang REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(SPIRV-Tools REQUIRED IMPORTED_TARGET SPIRV-Tools)

motes_add_tests(shaders FOLDERS shaders LIBRARIES motes::shaders glslang::glslang glslang::SPIRV
    glslang::glslang-default-resource-limits PkgConfig::SPIRV-Tools)
