motes_add_library(scene)
target_link_libraries(motes_scene PUBLIC motes::gl PRIVATE PkgConfig::epoxy)
motes_use(motes_scene PRIVATE glm SDL2)
