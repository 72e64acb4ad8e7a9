find_package(CLI11 REQUIRED)

file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
foreach(command ${commands})
    get_filename_component(command ${command} NAME_WE)
    string(APPEND declarations "Subcommand ${command}_command();\n")
    string(APPEND calls "${command}_command(), ")
endforeach()
configure_file(subcommands.cpp.in subcommands.cpp @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(wobble ${sources} ${CMAKE_CURRENT_BINARY_DIR}/subcommands.cpp)
set_target_properties(wobble PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_options(wobble PRIVATE $<$<CONFIG:Release>:-O1>)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS WOBBLE_VERSION="${PROJECT_VERSION}"
                                                COMPILE_OPTIONS -O0)
target_link_libraries(wobble PRIVATE wobble::app CLI11::CLI11 libraries::json)
