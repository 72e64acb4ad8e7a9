add_executable(port_hashes hashes.cpp)
target_link_libraries(port_hashes PRIVATE wobble::game wobble::recording)
set_target_properties(port_hashes PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(EMSCRIPTEN)
    target_link_options(port_hashes PRIVATE -sNODERAWFS -sENVIRONMENT=node -sEXIT_RUNTIME)
    # Node.js has a disk, as a desktop does.
    target_sources(port_hashes PRIVATE ${PROJECT_SOURCE_DIR}/src/wobble/platform/desktop/store.cpp)
endif()
