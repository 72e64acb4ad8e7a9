cmake_minimum_required(VERSION 3.22)
project(example LANGUAGES CXX)

if(WOBBLE_URL)
    include(FetchContent)
    FetchContent_Declare(wobble GIT_REPOSITORY ${WOBBLE_URL} GIT_TAG main)
    FetchContent_MakeAvailable(wobble)
else()
    find_package(wobble 1 REQUIRED)
endif()

add_executable(example main.cpp)
target_link_libraries(example PRIVATE wobble::physics)

# The program in docs/library.md.
if(MANUAL)
    add_executable(manual ${MANUAL})
    target_link_libraries(manual PRIVATE wobble::physics)
endif()
