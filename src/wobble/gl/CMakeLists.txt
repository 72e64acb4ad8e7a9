wobble_room(gl PUBLIC wobble::view)
if(EMSCRIPTEN)
    return()
endif()

find_program(GLAD glad REQUIRED)
set(loader ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${loader}/src/gl.c ${loader}/include/glad/gl.h
                   COMMAND ${GLAD} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${loader} c
                   COMMENT "Generating the OpenGL loader" VERBATIM)
target_sources(wobble_gl PRIVATE ${loader}/src/gl.c ${loader}/include/glad/gl.h)
target_include_directories(wobble_gl SYSTEM PRIVATE ${loader}/include)
