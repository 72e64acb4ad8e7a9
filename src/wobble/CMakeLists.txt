# The sources below the calling folder. Those in a desktop/ or a browser/ folder are for that system alone.
function(wobble_sources result)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
    if(EMSCRIPTEN)
        list(FILTER sources EXCLUDE REGEX "^desktop/")
    else()
        list(FILTER sources EXCLUDE REGEX "^browser/")
    endif()
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

# A room is one folder, one library and one job. Makes wobble::NAME from its sources; the other arguments go to
# target_link_libraries.
function(wobble_room name)
    wobble_sources(sources)
    add_library(wobble_${name} STATIC ${sources})
    add_library(wobble::${name} ALIAS wobble_${name})
    set_target_properties(wobble_${name} PROPERTIES EXPORT_NAME ${name} LINKER_LANGUAGE CXX)
    target_compile_features(wobble_${name} PUBLIC cxx_std_20)
    target_include_directories(wobble_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>
                                                     $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_link_libraries(wobble_${name} ${ARGN})
    # Parsing libc++'s headers would otherwise take half of the browser's build.
    if(EMSCRIPTEN AND NOT name MATCHES "^(base|formula|audio|gl|paint|app|workspace)$")
        target_precompile_headers(wobble_${name} PRIVATE <algorithm> <cmath> <functional> <map> <memory> <optional>
                                                         <ranges> <span> <string> <variant> <vector>)
    endif()
endfunction()

set(rooms geometry formula physics)
if(WOBBLE_PROGRAM)
    list(APPEND rooms base platform scene formats session recording study game)
    if(EMSCRIPTEN OR NOT WOBBLE_SOURCES)
        list(APPEND rooms view paint gl audio widgets workspace lab chase lessons sandbox app)
    endif()
    if(EMSCRIPTEN)
        list(APPEND rooms page)
    elseif(NOT WOBBLE_SOURCES)
        list(APPEND rooms cli)
    endif()
endif()
foreach(room ${rooms})
    add_subdirectory(${room})
endforeach()
