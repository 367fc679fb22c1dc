# What `cmake --install` gives. The installed tree names no absolute path, so it can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

get_property(motes_libraries GLOBAL PROPERTY MOTES_LIBRARIES)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/motes)
set(data_folder ${CMAKE_INSTALL_DATADIR}/motes)

# Sets `out` to the way from one installed folder to another.
function(motes_way_between from to out)
    cmake_path(ABSOLUTE_PATH from BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
    cmake_path(ABSOLUTE_PATH to BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
    cmake_path(RELATIVE_PATH to BASE_DIRECTORY ${from} OUTPUT_VARIABLE way)
    set(${out} ${way} PARENT_SCOPE)
endfunction()

function(motes_find_libraries_from folder target)
    if(BUILD_SHARED_LIBS AND CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
        motes_way_between(${folder} ${CMAKE_INSTALL_LIBDIR} way)
        set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${way}")
    endif()
endfunction()

# Building this is enough for `cmake --install`, so each script that builds a program builds it.
add_custom_target(motes_installed)

# Each library is a component, whose needs are the targets that it links.
set(needs "")
foreach(name IN LISTS motes_libraries)
    add_dependencies(motes_installed motes_${name})
    set_target_properties(motes_${name} PROPERTIES EXPORT_NAME ${name})
    motes_find_libraries_from(${CMAKE_INSTALL_LIBDIR} motes_${name})
    get_property(fetched TARGET motes_${name} PROPERTY MOTES_FETCHED_LIBRARIES)
    install(TARGETS motes_${name} ${fetched} EXPORT motes-${name}
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT motes-${name} NAMESPACE motes:: DESTINATION ${package_folder})
    get_target_property(links motes_${name} LINK_LIBRARIES)
    get_target_property(type motes_${name} TYPE)
    if(type STREQUAL SHARED_LIBRARY)
        list(FILTER links INCLUDE REGEX "^motes::")
    endif()
    list(FILTER links INCLUDE REGEX "^[A-Za-z0-9_]+::")
    list(JOIN links " " links)
    string(APPEND needs "set(_motes_${name}_needs ${links})\n")
endforeach()
list(JOIN motes_libraries ", " library_names)
configure_file(cmake/motes-config.cmake.in motes-config.cmake @ONLY)
write_basic_package_version_file(motes-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/motes-config.cmake
    ${PROJECT_BINARY_DIR}/motes-config-version.cmake DESTINATION ${package_folder})

foreach(program motes motes-demo)
    if(TARGET ${program})
        motes_find_libraries_from(${CMAKE_INSTALL_BINDIR} ${program})
        add_dependencies(motes_installed ${program})
        install(TARGETS ${program})
    endif()
endforeach()

# Each library that has a C API gets a pkg-config file: motes.pc, and motes-NAME.pc for the others.
set(pc_folder ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
motes_way_between(${pc_folder} ${CMAKE_INSTALL_LIBDIR} pc_libdir)
motes_way_between(${pc_folder} ${CMAKE_INSTALL_INCLUDEDIR} pc_includedir)

# A static library also needs its private dependencies, and a C compiler must be told of the C++
# runtime. Those that came from pkg-config, or from fetched sources, need not be named.
function(motes_install_pc_file name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "REQUIRES;STATIC_REQUIRES;STATIC_LIBS")
    if(NOT TARGET motes::${name})
        return()
    endif()
    set(pc_requires ${arg_REQUIRES})
    set(pc_libs motes_${name})
    if(NOT BUILD_SHARED_LIBS)
        get_target_property(modules motes_${name} LINK_LIBRARIES)
        list(FILTER modules INCLUDE REGEX "^PkgConfig::")
        list(TRANSFORM modules REPLACE "^PkgConfig::" "")
        get_property(fetched TARGET motes_${name} PROPERTY MOTES_FETCHED_LIBRARIES)
        list(APPEND pc_requires ${modules} ${arg_STATIC_REQUIRES})
        list(APPEND pc_libs ${fetched} ${arg_STATIC_LIBS})
    endif()
    list(JOIN pc_requires " " pc_requires)
    list(JOIN pc_libs " -l" pc_libs)
    string(REPLACE "-core" "" pc_name motes-${name})
    configure_file(cmake/motes.pc.in ${pc_name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${pc_name}.pc DESTINATION ${pc_folder})
endfunction()

set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER runtime INCLUDE REGEX "^((std)?c\\+\\+|m)$")
motes_install_pc_file(core STATIC_REQUIRES libhwy fmt STATIC_LIBS ${runtime})
motes_install_pc_file(image REQUIRES motes STATIC_REQUIRES libpng libjpeg libtiff-4)
motes_install_pc_file(mesh REQUIRES motes STATIC_REQUIRES zlib)
motes_install_pc_file(import REQUIRES motes-image motes-mesh STATIC_REQUIRES pugixml zlib libarchive)
set(asset_files motes)
if(MOTES_ASSET_FILES)
    set(asset_files motes-image motes-mesh)
endif()
motes_install_pc_file(gl REQUIRES ${asset_files} STATIC_LIBS ${CMAKE_DL_LIBS})

install(DIRECTORY include/motes TYPE INCLUDE)
install(DIRECTORY effects/ DESTINATION ${data_folder}/presets)
install(FILES README.md CONTRIBUTING.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN __pycache__ EXCLUDE)

# The library writes its own schema, if it can run here.
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
    set(schema ${PROJECT_BINARY_DIR}/motes.schema.json)
    add_executable(motes_write_schema cmake/write_schema.cpp)
    motes_configure(motes_write_schema)
    set_target_properties(motes_write_schema PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_link_libraries(motes_write_schema PRIVATE motes::core)
    add_custom_command(OUTPUT ${schema} COMMAND motes_write_schema ${schema}
        DEPENDS motes_write_schema COMMENT "Writing the schema" VERBATIM)
    add_custom_target(motes_schema ALL DEPENDS ${schema})
    add_dependencies(motes_installed motes_schema)
    install(FILES ${schema} DESTINATION ${data_folder})
endif()
