# What `cmake --install` and `./dev package` put where. The components are `library` and `program`.
include(CMakePackageConfigHelpers)
set(here ${CMAKE_CURRENT_LIST_DIR})

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/wobble)
install(TARGETS wobble_geometry wobble_formula wobble_physics EXPORT wobble)
install(EXPORT wobble NAMESPACE wobble:: FILE wobble-targets.cmake DESTINATION ${config_folder})
write_basic_package_version_file(wobble-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${here}/wobble-config.cmake ${PROJECT_BINARY_DIR}/wobble-config-version.cmake DESTINATION ${config_folder})

# These are the library's interface, which a release must keep, so none is installed merely for being in a folder.
function(wobble_public_headers folder)
    foreach(name ${ARGN})
        install(FILES src/wobble/${folder}/${name}.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/wobble/${folder})
    endforeach()
endfunction()
wobble_public_headers(geometry aabb closest decompose hull manifold polygon polytope portable_math projection random ray
                      sat separating_edge simplify sweep tile triangulate vec2 vec3 volumes)
wobble_public_headers(geometry/broad_phase broad_phase brute_force bvh grid quadtree sweep_and_prune)
wobble_public_headers(formula formula)
wobble_public_headers(physics definitions events ids law material queries state world)
wobble_public_headers(physics/shapes shape shapes tiles)

if(NOT WOBBLE_PROGRAM)
    return()
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
set(data ${CMAKE_INSTALL_DATADIR})
install(TARGETS wobble)
install(FILES ${here}/wobble.desktop DESTINATION ${data}/applications)
install(FILES ${here}/wobble.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES ${here}/wobble.xml DESTINATION ${data}/mime/packages)
install(FILES ${PROJECT_BINARY_DIR}/web/index.html DESTINATION ${data}/wobble OPTIONAL)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

# Completion and the manual both read the program's own help, so that neither can fall behind it.
file(GLOB_RECURSE scene_files CONFIGURE_DEPENDS scenes/*.toml)
list(TRANSFORM scene_files REPLACE "^.*/(.*)\\.toml$" "\\1" OUTPUT_VARIABLE scene_names)
list(JOIN scene_names " " scene_names)
configure_file(${here}/completion.sh completion/wobble @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/completion/wobble DESTINATION ${data}/bash-completion/completions)
install(CODE "execute_process(COMMAND bash [[${here}/manual.sh]] [[$<TARGET_FILE:wobble>]] COMMAND gzip -9n
                              OUTPUT_FILE [[${PROJECT_BINARY_DIR}/wobble.1.gz]] COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${PROJECT_BINARY_DIR}/wobble.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} wobble program /)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Wobble authors")
set(CPACK_PACKAGE_DESCRIPTION "Play a chase game as a blob of jelly, build and tune scenes while they run,
measure textbook experiments, and learn how collisions are found.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps sees only what is linked. OpenGL is loaded, and fonts are found, as the program runs.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, fonts-inter, fonts-font-awesome")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-droid-fallback")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg")
include(CPack)
