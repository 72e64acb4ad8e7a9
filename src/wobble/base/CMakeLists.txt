wobble_room(base PUBLIC libraries::fmt PRIVATE libraries::json)

file(GLOB_RECURSE bundled CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/scenes/*.toml ${PROJECT_SOURCE_DIR}/shaders/*)
list(TRANSFORM bundled PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE bundled_sources)
add_custom_command(OUTPUT bundled.cpp
                   COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${bundled}" -DOUTPUT=bundled.cpp
                           -P ${CMAKE_CURRENT_SOURCE_DIR}/bundle.cmake
                   DEPENDS bundle.cmake ${bundled_sources} VERBATIM)
target_sources(wobble_base PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/bundled.cpp)
