wobble_room(physics PUBLIC wobble::geometry wobble::formula)
if(WOBBLE_SOURCES)
    target_compile_definitions(wobble_physics PRIVATE WOBBLE_ONE_THREAD)
else()
    find_package(TBB REQUIRED)
    target_link_libraries(wobble_physics PRIVATE TBB::tbb)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(gcc "$<CXX_COMPILER_ID:GNU>")
    # GCC would clear or copy a small struct with a string instruction, which is slow to start.
    foreach(kind memset memcpy)
        target_compile_options(wobble_physics PRIVATE "$<${gcc}:-m${kind}-strategy=vector_loop:512:noalign,libcall:-1:noalign>")
    endforeach()
    # It would copy a struct of vectors in 128-bit pieces.
    set_source_files_properties(relaxation/kernels_avx2.cpp PROPERTIES
                                COMPILE_OPTIONS "-mavx2;$<${gcc}:-mmove-max=256;-mstore-max=256>")
    set_source_files_properties(relaxation/kernels_avx512.cpp PROPERTIES
                                COMPILE_OPTIONS "-mavx512dq;$<${gcc}:-mmove-max=512;-mstore-max=512>")
endif()
