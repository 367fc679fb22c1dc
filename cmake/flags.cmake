# Compiler flags, for g++, clang, clang-cl and MSVC. Each follows a parent's flags, and so undoes them.
include(CheckCXXSymbolExists)

# `MSVC` is true for clang-cl too, which takes clang's own flags only after /clang:.
if(NOT MSVC)
    set(MOTES_WARNING_FLAGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
        $<$<BOOL:${MOTES_WERROR}>:-Werror>)
    # Particles are counted in 64 bits. Those that are live fit a size_t all the same.
    if(CMAKE_SIZEOF_VOID_P EQUAL 4)
        list(REMOVE_ITEM MOTES_WARNING_FLAGS -Wconversion)
    endif()
    set(MOTES_FLOAT_FLAGS -fno-fast-math -ffp-contract=off -fno-math-errno)
    set(MOTES_NO_EXCEPTION_FLAGS -fno-exceptions -fno-rtti)
    # Emscripten has two kinds of exceptions, and the whole program must choose one.
    if(NOT EMSCRIPTEN)
        set(MOTES_EXCEPTION_FLAGS -fexceptions)
    endif()
else()
    set(MOTES_WARNING_FLAGS /W3 $<$<BOOL:${MOTES_WERROR}>:/WX>)
    set(MOTES_SOURCE_FLAGS /utf-8 /bigobj)
    set(MOTES_FLOAT_FLAGS /fp:precise)
    if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
        list(APPEND MOTES_FLOAT_FLAGS /clang:-ffp-contract=off /clang:-fno-math-errno)
    endif()
    set(MOTES_NO_EXCEPTION_FLAGS /EHs-c- /GR- -D_HAS_EXCEPTIONS=0)
    # With /EHsc, the compiler takes it that a function of the C API calls nothing that throws.
    set(MOTES_EXCEPTION_FLAGS /EHs /EHc-)
endif()

# The x87 unit keeps more bits than a float has. MSVC and clang-cl use SSE2 unasked.
if(NOT MSVC AND CMAKE_SIZEOF_VOID_P EQUAL 4)
    check_cxx_symbol_exists(__i386__ "" MOTES_X86_32)
    if(MOTES_X86_32)
        list(APPEND MOTES_FLOAT_FLAGS -msse2 -mfpmath=sse)
    endif()
endif()

if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    set(MOTES_SOURCE_FLAGS -Wa,-mbig-obj)
    # g++ does not align the stack for AVX on Windows, yet spills vectors to it as if it did.
    if(CMAKE_SIZEOF_VOID_P EQUAL 8)
        list(APPEND MOTES_SOURCE_FLAGS -Wa,-muse-unaligned-vector-move)
    endif()
endif()

# With no optimisation nothing is inlined, and the linker may then give motes a game's copy of a
# function such as std::isfinite, which -ffast-math breaks. This comes first, so any other -O wins.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT MSVC)
    string(PREPEND CMAKE_CXX_FLAGS "-Og ")
endif()
