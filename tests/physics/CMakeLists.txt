wobble_tests(physics wobble::physics)
target_include_directories(test_physics PRIVATE ${PROJECT_SOURCE_DIR}/bench)
add_test(NAME layering COMMAND ${PROJECT_SOURCE_DIR}/tests/layering.sh)
