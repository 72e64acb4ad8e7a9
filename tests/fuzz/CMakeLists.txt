# Without WOBBLE_FUZZ this is only compiled, so that it keeps up with the readers.
add_library(fuzz_readers OBJECT readers.cpp)
target_link_libraries(fuzz_readers PUBLIC wobble::formats wobble::recording wobble::game)
if(NOT WOBBLE_FUZZ)
    target_compile_options(fuzz_readers PRIVATE -O0)
    return()
endif()

set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
foreach(target fuzz_readers wobble_base wobble_platform wobble_geometry wobble_formula wobble_scene wobble_formats wobble_recording wobble_game)
    target_compile_options(${target} PRIVATE ${sanitizers} -fsanitize=fuzzer-no-link -gline-tables-only)
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
endforeach()
# The rest of the sandbox would bring the window with it.
target_sources(fuzz_readers PRIVATE ${PROJECT_SOURCE_DIR}/src/wobble/sandbox/autosave.cpp
                                    ${PROJECT_SOURCE_DIR}/src/wobble/sandbox/recent_files.cpp)
add_executable(fuzz)
target_link_libraries(fuzz PRIVATE fuzz_readers ${sanitizers} -fsanitize=fuzzer)
set_target_properties(fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
