find_package(PkgConfig REQUIRED)
find_package(OpenGL REQUIRED)

pkg_check_modules(SFML REQUIRED IMPORTED_TARGET sfml-graphics)
motes_add_example(sfml motes::image PkgConfig::SFML OpenGL::GL)

pkg_check_modules(OSG_VIEWER REQUIRED IMPORTED_TARGET openscenegraph-osgViewer)
motes_add_example(osg motes::gl PkgConfig::OSG_VIEWER OpenGL::GL)

# Irrlicht's headers do not compile as C++20, so this takes none of the libraries' settings.
find_path(IRRLICHT_INCLUDE_DIR irrlicht.h PATH_SUFFIXES irrlicht REQUIRED)
find_library(IRRLICHT_LIBRARY Irrlicht REQUIRED)
motes_add_example(irrlicht $<LINK_ONLY:motes::gl> ${IRRLICHT_LIBRARY} OpenGL::GL)
set_target_properties(example-irrlicht PROPERTIES COMPILE_FEATURES "" CXX_STANDARD 17)
target_include_directories(example-irrlicht PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_include_directories(example-irrlicht SYSTEM PRIVATE ${IRRLICHT_INCLUDE_DIR})
