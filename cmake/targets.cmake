include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/flags.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/shared_library.cmake)

# The settings that all of the project's own targets share. None of them reaches a parent project.
function(motes_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES
        CXX_EXTENSIONS OFF
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    target_compile_options(${target} PRIVATE ${MOTES_WARNING_FLAGS} ${MOTES_SOURCE_FLAGS})
    if(WIN32)
        target_compile_definitions(${target} PRIVATE
            NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS SDL_MAIN_HANDLED)
        get_target_property(type ${target} TYPE)
        if(type STREQUAL EXECUTABLE)
            target_sources(${target} PRIVATE
                ${PROJECT_SOURCE_DIR}/cmake/windows/utf8.$<IF:$<BOOL:${MSVC}>,manifest,rc>)
        endif()
    endif()
endfunction()

# Has the sources of each folder compiled as one, for every target of this directory and those below.
# Most of a file's time goes to the standard headers, so this is several times quicker. The files that
# Highway compiles once for each processor stay apart.
function(motes_join_sources directory)
    get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        get_target_property(sources ${target} SOURCES)
        get_target_property(home ${target} SOURCE_DIR)
        list(FILTER sources INCLUDE REGEX "\\.cpp$")
        list(FILTER sources EXCLUDE REGEX "(kernels_[a-z]+|fused_loop|streaming_limit)\\.cpp$")
        list(LENGTH sources count)
        get_target_property(is_allowed ${target} UNITY_BUILD)
        if(count LESS 2 OR is_allowed STREQUAL OFF)
            continue()
        endif()
        foreach(source IN LISTS sources)
            cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${home})
            cmake_path(GET source PARENT_PATH folder)
            file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${folder})
            string(MAKE_C_IDENTIFIER "${folder}" group)
            set_source_files_properties(${source} TARGET_DIRECTORY ${target}
                PROPERTIES UNITY_GROUP ${group})
        endforeach()
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    endforeach()
    get_directory_property(children DIRECTORY ${directory} SUBDIRECTORIES)
    foreach(child IN LISTS children)
        # A package that is fetched has a project of its own.
        get_directory_property(project DIRECTORY ${child} DEFINITION PROJECT_NAME)
        if(project STREQUAL PROJECT_NAME)
            motes_join_sources(${child})
        endif()
    endforeach()
endfunction()

option(MOTES_UNITY "Compile the sources of each folder as one" ON)
if(MOTES_UNITY)
    cmake_language(DEFER CALL motes_join_sources ${PROJECT_SOURCE_DIR})
endif()

# Makes the library motes::NAME from the .cpp files in and under the current folder. It is installed
# as the component NAME.
function(motes_add_library name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_library(motes_${name} ${sources})
    add_library(motes::${name} ALIAS motes_${name})
    motes_configure(motes_${name})
    target_include_directories(motes_${name}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
        PRIVATE ${PROJECT_SOURCE_DIR}/src)
    # A game may itself be a shared library.
    if(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
        set_target_properties(motes_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
    # Every processor must round alike, so nothing is fused or reordered.
    target_compile_options(motes_${name} PRIVATE ${MOTES_FLOAT_FLAGS}
        $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
    if(name STREQUAL core AND NOT MOTES_EXCEPTIONS)
        target_compile_options(motes_core PRIVATE ${MOTES_NO_EXCEPTION_FLAGS})
    else()
        target_compile_options(motes_${name} PRIVATE ${MOTES_EXCEPTION_FLAGS})
    endif()
    if(BUILD_SHARED_LIBS)
        motes_configure_shared(motes_${name})
    endif()
    set_property(GLOBAL APPEND PROPERTY MOTES_LIBRARIES ${name})
endfunction()
