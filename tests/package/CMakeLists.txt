foreach(way find_package fetch_content program)
    add_test(NAME package_${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${way} ${PROJECT_BINARY_DIR})
    set_tests_properties(package_${way} PROPERTIES TIMEOUT 1200 ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
endforeach()

# Never built here: it puts the example in the compilation database, for clang-tidy.
add_library(package_example OBJECT EXCLUDE_FROM_ALL example/main.cpp)
target_link_libraries(package_example PRIVATE wobble::physics)
