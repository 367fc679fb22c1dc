# glslang's package names Threads and does not look for it.
find_package(Threads REQUIRED)

motes_add_library(shaders)
target_link_libraries(motes_shaders PUBLIC motes::core PRIVATE Threads::Threads)
motes_use(motes_shaders PRIVATE fmt RapidJSON glslang spirv_cross)

# In glslang's sources, this header is not yet where it is installed.
if(TARGET SPIRV)
    file(CONFIGURE OUTPUT glslang/SPIRV/GlslangToSpv.h CONTENT "#include <SPIRV/GlslangToSpv.h>\n")
    target_include_directories(motes_shaders SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endif()
