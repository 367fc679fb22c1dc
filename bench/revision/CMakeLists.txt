# A project of its own, which scripts/bench --against builds: another revision's engine, and today's
# scenes compiled against its headers, as a module that motes-bench loads.
cmake_minimum_required(VERSION 3.25)

# Both engines get the same compiler and flags.
set(settings CMAKE_BUILD_TYPE CMAKE_CXX_COMPILER CMAKE_CXX_COMPILER_LAUNCHER CMAKE_CXX_FLAGS)
load_cache(${MAIN_BUILD} READ_WITH_PREFIX main_ ${settings})
foreach(setting IN LISTS settings)
    set(${setting} "${main_${setting}}")
endforeach()
project(motes_revision LANGUAGES CXX)

set(MOTES_IMPORT ON)
add_subdirectory(${PROJECT_BINARY_DIR}/source motes EXCLUDE_FROM_ALL)

find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(BULLET REQUIRED IMPORTED_TARGET bullet)

cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH bench)
set(sources engine.cpp battle/battle.cpp bullets/bullet.cpp bullets/motes.cpp discs/motes.cpp
    features/features.cpp fountain/motes.cpp idle/idle.cpp)
list(TRANSFORM sources PREPEND ${bench}/)
file(GLOB workloads CONFIGURE_DEPENDS ${bench}/workloads/*.cpp)
add_library(engine MODULE ${sources} ${workloads})
set_target_properties(engine PROPERTIES PREFIX "" CXX_EXTENSIONS OFF UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(engine PRIVATE ${bench})
target_compile_definitions(engine PRIVATE MOTES_BENCH_DIR="${bench}" MOTES_BENCH_IMPORT)
target_link_libraries(engine PRIVATE motes::import fmt::fmt glm::glm PkgConfig::BULLET)

# The two engines have the same symbols, so all but the entry point are bound inside the module.
file(CONFIGURE OUTPUT exports.map CONTENT "{ global: motes_bench_engine; local: *; };\n")
target_link_options(engine PRIVATE
    LINKER:--version-script=${PROJECT_BINARY_DIR}/exports.map LINKER:--no-undefined)
