# Programs that follow the user docs of a release, and the stored samples of each format version.
# Each program is LIBRARY_VERSION.c or .cpp, and links only that library.
# A project that has the installed package can add this folder too.
file(GLOB programs CONFIGURE_DEPENDS *.c *.cpp)
foreach(program IN LISTS programs)
    cmake_path(GET program STEM name)
    string(REGEX MATCH "^[a-z]+" library ${name})
    if(library STREQUAL c)
        set(library core)
    endif()
    if(NOT TARGET motes::${library})
        continue()
    endif()
    add_executable(compat_${name} ${program})
    set_target_properties(compat_${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
    target_link_libraries(compat_${name} PRIVATE motes::${library})
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        target_compile_options(compat_${name} PRIVATE -O0 -pedantic-errors
            $<$<COMPILE_LANGUAGE:C>:-Werror=incompatible-pointer-types>)
    endif()
    add_test(NAME Compat.${name} COMMAND compat_${name} ${CMAKE_CURRENT_SOURCE_DIR}/samples)
endforeach()
