# glslang's package names Threads and does not look for it.
find_package(Threads REQUIRED)
find_package(glslang REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(spirv-cross-c-shared REQUIRED IMPORTED_TARGET GLOBAL spirv-cross-c-shared)

motes_add_library(shaders shaders)
target_link_libraries(motes_shaders
    PUBLIC motes::core
    PRIVATE fmt::fmt Threads::Threads glslang::glslang glslang::SPIRV
        glslang::glslang-default-resource-limits PkgConfig::spirv-cross-c-shared)
target_include_directories(motes_shaders SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
