# The tests replay the seeds through these too, so they keep working without libFuzzer.
add_library(fuzz_targets OBJECT
    effect.cpp exercise.cpp expression.cpp image.cpp import.cpp mesh.cpp mutator.cpp
    project.cpp snapshot.cpp targets.cpp vector_field.cpp)
motes_configure(fuzz_targets)
target_include_directories(fuzz_targets INTERFACE ${PROJECT_SOURCE_DIR} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(fuzz_targets PRIVATE MOTES_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
find_package(ZLIB REQUIRED)
target_link_libraries(fuzz_targets PUBLIC motes::import motes::image motes::mesh PRIVATE ZLIB::ZLIB)

if(MOTES_FUZZ)
    add_executable(motes-fuzz main.cpp)
    target_link_options(motes-fuzz PRIVATE -fsanitize=fuzzer)
    target_compile_options(fuzz_targets PRIVATE -fno-sanitize-coverage=inline-8bit-counters,pc-table)
else()
    # For the warnings and the linter.
    add_library(motes-fuzz OBJECT main.cpp)
    target_compile_options(fuzz_targets PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
endif()
motes_configure(motes-fuzz)
target_link_libraries(motes-fuzz PRIVATE fuzz_targets)
