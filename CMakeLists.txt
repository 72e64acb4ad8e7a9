cmake_minimum_required(VERSION 3.22)
project(wobble VERSION 1.0.0 DESCRIPTION "A 2D soft-body sandbox" LANGUAGES C CXX)

option(WOBBLE_PROGRAM "Build the wobble program, not only the geometry and physics library" ${PROJECT_IS_TOP_LEVEL})
option(WOBBLE_TESTS "Build the tests" OFF)
option(WOBBLE_BENCH "Build the benchmarks" OFF)
option(WOBBLE_FUZZ "With the tests and Clang, build the fuzzer and sanitize the readers" OFF)
option(WOBBLE_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(GNUInstallDirs)
if(WOBBLE_PROGRAM)
    find_package(PkgConfig REQUIRED)
endif()

# Fused multiply-adds round differently from one processor to the next, and a run must give the same bits on all.
# GCC 12's SLP vectoriser fuses those of a rotation anyway, and skips the rounding of a double to a float and back.
add_compile_options(-ffp-contract=off -fno-tree-slp-vectorize -fno-math-errno
                    "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-Wno-missing-field-initializers>")
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC raises these inside its own standard library once std::string and std::optional are inlined.
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()
if(WOBBLE_WERROR)
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Werror>)
endif()

add_subdirectory(src/wobble)
if(PROJECT_IS_TOP_LEVEL)
    include(src/wobble/cli/package/install.cmake)
endif()
if(WOBBLE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(WOBBLE_BENCH)
    add_subdirectory(bench)
endif()
