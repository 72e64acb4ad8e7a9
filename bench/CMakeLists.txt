set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

function(wobble_benchmark name source)
    add_executable(bench_${name} ${source})
    target_link_libraries(bench_${name} PRIVATE ${ARGN})
endfunction()

wobble_benchmark(broad_phase broad_phase.cpp wobble::geometry)
wobble_benchmark(engine engine.cpp wobble::geometry)
wobble_benchmark(wobble engines/wobble.cpp wobble::physics)
add_dependencies(bench_engine bench_wobble)
wobble_benchmark(kernels kernels.cpp wobble::physics)
wobble_benchmark(picture picture.cpp wobble::app)
wobble_benchmark(recording recording.cpp wobble::app)

# Peers are measured if they are installed. Box2D's two versions share their names, so each is found by a header that
# only it has, and by the library beside that.
function(wobble_box2d_peer version header)
    find_path(BOX2D_${version}_INCLUDE box2d/${header})
    if(BOX2D_${version}_INCLUDE)
        set(prefix ${BOX2D_${version}_INCLUDE}/..)
        find_library(BOX2D_${version}_LIBRARY box2d NO_DEFAULT_PATH
                     PATHS ${prefix}/lib/${CMAKE_LIBRARY_ARCHITECTURE} ${prefix}/lib ${prefix}/lib64)
        wobble_benchmark(box2d_${version} engines/box2d_${version}.cpp wobble::geometry ${BOX2D_${version}_LIBRARY})
        target_include_directories(bench_box2d_${version} SYSTEM PRIVATE ${BOX2D_${version}_INCLUDE})
        add_dependencies(bench_engine bench_box2d_${version})
    endif()
endfunction()
wobble_box2d_peer(2 b2_world.h)
wobble_box2d_peer(3 math_functions.h)
configure_file(engines/rapier.mjs ${PROJECT_BINARY_DIR}/rapier.mjs COPYONLY)
