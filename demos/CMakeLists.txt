include(GNUInstallDirs)

set(games swatter racer swarm starfighter ranger)

# The games themselves, which the tests and the benchmark play too.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
add_library(motes_games STATIC ${sources})
motes_configure(motes_games)
target_include_directories(motes_games PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(motes_games PUBLIC motes::scene)
motes_use(motes_games PRIVATE fmt)

add_executable(motes-demo main.cpp command_line.cpp)
motes_configure(motes-demo)
target_link_libraries(motes-demo PRIVATE motes_games)
motes_use(motes-demo PRIVATE fmt fast_float)

# The program finds the assets from its own folder: where they are installed, or else through links
# in the build folder.
file(RELATIVE_PATH to_data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR})
target_compile_definitions(motes-demo PRIVATE MOTES_INSTALLED_ASSETS="${to_data}/motes/demos")
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/motes/demos)
foreach(game IN LISTS games)
    set(built ${PROJECT_BINARY_DIR}/share/motes/demos/${game})
    if(CMAKE_HOST_WIN32) # There a link needs privileges.
        file(COPY ${game}/assets/ DESTINATION ${built})
    else()
        file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${game}/assets ${built} SYMBOLIC)
    endif()
    if(MOTES_INSTALL)
        install(DIRECTORY ${game}/assets/ DESTINATION ${CMAKE_INSTALL_DATADIR}/motes/demos/${game})
    endif()
endforeach()
