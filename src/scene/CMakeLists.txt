find_package(glm REQUIRED)
find_package(SDL2 REQUIRED)

motes_add_library(scene scene)
target_link_libraries(motes_scene
    PUBLIC motes::gl
    PRIVATE $<BUILD_INTERFACE:glm::glm> SDL2::SDL2 PkgConfig::epoxy)
