# A shared library exports what the public headers declare, and nothing else.

# Sets `out` to the linker's patterns for one header. It relies on the project's format and names:
# a declaration at the margin is in a namespace, and only functions start in lower case.
function(motes_declared_symbols header out)
    file(READ ${header} text)
    string(REGEX REPLACE "//[^\n]*|\\[\\[[a-z_]+\\]\\] ?" "" text "${text}")
    string(REGEX MATCHALL "\nnamespace motes(::[a-z]+)? {" spaces "${text}")
    string(REGEX MATCHALL "\n(class|struct) [A-Za-z0-9]+[^;{]*{" types "${text}")
    string(REGEX MATCHALL "\n([A-Za-z][^\n(={;]* )?[a-z][a-z0-9_]*\\(" functions "${text}")
    list(TRANSFORM spaces REPLACE "\nnamespace | {" "")
    list(REMOVE_ITEM spaces motes::detail)
    list(TRANSFORM types REPLACE "\n[a-z]+ ([A-Za-z0-9]+).*" "\\1")
    list(TRANSFORM functions REPLACE ".*[\n ]([a-z0-9_]+)\\(" "\\1")
    set(patterns "")
    foreach(space IN LISTS spaces)
        foreach(type IN LISTS types)
            # Its methods, its constructors and its destructor.
            foreach(member "[a-z]*" "${type}[!A-Za-z]*" "?${type}[!A-Za-z]*")
                string(APPEND patterns "    ${space}::${type}::${member};\n")
            endforeach()
            foreach(table vtable typeinfo)
                string(APPEND patterns "    ${table}?for?${space}::${type};\n")
            endforeach()
        endforeach()
        foreach(function IN LISTS functions)
            string(APPEND patterns "    ${space}::${function}[!a-z0-9_]*;\n")
        endforeach()
    endforeach()
    set(${out} "${patterns}" PARENT_SCOPE)
endfunction()

function(motes_write_version_script script)
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/motes/*.hpp)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
    set(all "")
    foreach(header IN LISTS headers)
        motes_declared_symbols(${header} patterns)
        string(APPEND all "${patterns}")
    endforeach()
    file(CONFIGURE OUTPUT ${script} @ONLY
        CONTENT "{\nglobal:\n  motes_*;\n  extern \"C++\" {\n@all@  };\nlocal:\n  *;\n};\n")
endfunction()

function(motes_configure_shared target)
    set_target_properties(${target} PROPERTIES
        VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
        CXX_VISIBILITY_PRESET default
        VISIBILITY_INLINES_HIDDEN ON
        WINDOWS_EXPORT_ALL_SYMBOLS ON)
    if(NOT CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
        return()
    endif()

    set(script ${PROJECT_BINARY_DIR}/exports.map)
    if(target STREQUAL motes_core)
        motes_write_version_script(${script})
    endif()
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${script})
    # g++ warns of private classes that have a hidden inline function as a template argument.
    target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections -Wno-attributes)
    # Linked with -ffast-math, a library changes the floating-point mode of all who load it.
    target_link_options(${target} PRIVATE -fno-fast-math
        LINKER:--version-script=${script} LINKER:--exclude-libs,ALL LINKER:--gc-sections)

    # The other libraries, and the tests, use private helpers. Each takes a copy of those that it
    # needs from this archive, of which a linker takes nothing that the shared library gives.
    set(private ${target}_private)
    add_library(${private} STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${target}>)
    set_target_properties(${private} PROPERTIES LINKER_LANGUAGE CXX)
    target_link_libraries(${private} INTERFACE
        $<GENEX_EVAL:$<TARGET_PROPERTY:${target},LINK_LIBRARIES>>)
    target_link_libraries(${target} INTERFACE $<BUILD_INTERFACE:${private}>)
endfunction()
