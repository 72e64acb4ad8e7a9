wobble_tests(cli wobble::recording libraries::json)
target_compile_definitions(test_cli PRIVATE WOBBLE_PROGRAM="$<TARGET_FILE:wobble>")
add_dependencies(test_cli wobble)
