motes_add_library(gpu)
target_link_libraries(motes_gpu
    PUBLIC motes::gl
    PRIVATE PkgConfig::epoxy)
motes_use(motes_gpu PRIVATE fmt hwy)
