find_package(hwy REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(TBB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(OSG_PARTICLE REQUIRED IMPORTED_TARGET openscenegraph-osgParticle)
pkg_check_modules(BULLET REQUIRED IMPORTED_TARGET bullet)
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)
find_path(IRRLICHT_INCLUDE_DIR irrlicht.h PATH_SUFFIXES irrlicht REQUIRED)
find_library(IRRLICHT_LIBRARY Irrlicht REQUIRED)

# Irrlicht's headers do not compile as C++20.
add_library(bench_irrlicht OBJECT fountain/irrlicht.cpp)
motes_configure(bench_irrlicht)
set_target_properties(bench_irrlicht PROPERTIES
    COMPILE_FEATURES "" INTERFACE_COMPILE_FEATURES "" CXX_STANDARD 17)
target_include_directories(bench_irrlicht PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(bench_irrlicht SYSTEM PRIVATE ${IRRLICHT_INCLUDE_DIR})
target_link_libraries(bench_irrlicht PUBLIC ${IRRLICHT_LIBRARY})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(irrlicht|corpus/corpus|games/games|gpu/gpu)\\.cpp$")
add_executable(motes-bench ${sources}
    ${PROJECT_SOURCE_DIR}/apps/cli/jobs.cpp ${PROJECT_SOURCE_DIR}/apps/editor/model/replay.cpp)
motes_configure(motes-bench)
target_include_directories(motes-bench PRIVATE
    ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/apps/cli ${PROJECT_SOURCE_DIR}/apps/editor)
set_source_files_properties(sorting/sorting.cpp PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(motes-bench PRIVATE
    MOTES_BENCH_DIR="${CMAKE_CURRENT_SOURCE_DIR}" HWY_DISABLED_TARGETS=HWY_AVX3_DL)
target_link_libraries(motes-bench PRIVATE
    motes::core bench_irrlicht PkgConfig::OSG_PARTICLE PkgConfig::BULLET ${CHIPMUNK_LIBRARY}
    hwy::hwy fmt::fmt glm::glm TBB::tbb ${CMAKE_DL_LIBS})
if(TARGET motes::import)
    target_sources(motes-bench PRIVATE corpus/corpus.cpp)
    target_link_libraries(motes-bench PRIVATE motes::import)
    set_source_files_properties(lineup.cpp PROPERTIES COMPILE_DEFINITIONS MOTES_BENCH_CORPUS)
endif()
if(TARGET motes_games)
    target_sources(motes-bench PRIVATE games/games.cpp)
    target_link_libraries(motes-bench PRIVATE motes_games)
    set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS MOTES_BENCH_GAMES)
endif()
if(TARGET motes::gl)
    target_sources(motes-bench PRIVATE gpu/gpu.cpp)
    target_compile_definitions(motes-bench PRIVATE MOTES_BENCH_GPU)
    target_link_libraries(motes-bench PRIVATE motes::gpu PkgConfig::epoxy)
endif()
