# A room is one folder, one library and one job. Makes wobble::NAME from every source below the calling folder;
# the other arguments go to target_link_libraries.
function(wobble_room name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_library(wobble_${name} STATIC ${sources})
    add_library(wobble::${name} ALIAS wobble_${name})
    set_target_properties(wobble_${name} PROPERTIES EXPORT_NAME ${name} LINKER_LANGUAGE CXX)
    target_compile_features(wobble_${name} PUBLIC cxx_std_20)
    target_include_directories(wobble_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>
                                                     $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_link_libraries(wobble_${name} ${ARGN})
endfunction()

add_subdirectory(geometry)
add_subdirectory(formula)
add_subdirectory(physics)
if(WOBBLE_PROGRAM)
    find_package(fmt REQUIRED)
    foreach(room base platform scene formats session recording study game view paint gl audio widgets workspace lab
                 chase lessons sandbox app cli)
        add_subdirectory(${room})
    endforeach()
endif()
