find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# Makes the program test_NAME from every source below the calling folder; the other arguments are libraries.
# Tests run from the project's root. They are compiled unoptimised, which halves the time that takes.
function(wobble_tests name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_executable(test_${name} ${sources})
    target_compile_options(test_${name} PRIVATE -O0)
    target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(test_${name} PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    add_test(NAME ${name} COMMAND test_${name} --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES TIMEOUT 1200 ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder ${folders})
    get_filename_component(folder ${folder} DIRECTORY)
    add_subdirectory(${folder})
endforeach()
