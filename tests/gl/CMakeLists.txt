motes_add_tests(gl FOLDERS gl LIBRARIES motes::gpu PkgConfig::epoxy)

# The tests hold Mesa to the oldest versions. This runs them again on newer ones, where each draw
# buffer has its own blend state.
add_test(NAME gl_tests.NewerVersions COMMAND gl_tests --gtest_filter=-*IsTheOldestVersion*)
set_tests_properties(gl_tests.NewerVersions PROPERTIES LABELS gl TIMEOUT 300 ENVIRONMENT
    "MESA_GL_VERSION_OVERRIDE=4.5;MESA_GLSL_VERSION_OVERRIDE=450;MESA_GLES_VERSION_OVERRIDE=3.2")

motes_add_tests(gpu FOLDERS gpu LIBRARIES motes::gpu PkgConfig::epoxy)
target_compile_definitions(gpu_tests PRIVATE
    MOTES_NARROW_SHADER_CACHE="${CMAKE_CURRENT_BINARY_DIR}/narrow_shaders")
