# What makes the libraries safe inside another project's build. It comes after all are defined.
include(cmake/shared_library.cmake)

# In the order of their dependencies.
set(motes_libraries "")
foreach(name core image mesh import gl bake scene)
    if(NOT TARGET motes_${name})
        continue()
    endif()
    list(APPEND motes_libraries ${name})
    # A game may itself be a shared library.
    if(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
        set_target_properties(motes_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        # These follow a parent's flags, and so undo them. Every processor must round alike, so
        # nothing is fused or reordered.
        target_compile_options(motes_${name} PRIVATE
            -fno-fast-math -ffp-contract=off -fno-math-errno -fexceptions
            $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
    endif()
    if(BUILD_SHARED_LIBS)
        motes_configure_shared(motes_${name})
    endif()
endforeach()
