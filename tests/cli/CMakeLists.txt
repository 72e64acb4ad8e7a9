find_package(nlohmann_json REQUIRED)
wobble_tests(cli wobble::recording nlohmann_json::nlohmann_json)
target_compile_definitions(test_cli PRIVATE WOBBLE_PROGRAM="$<TARGET_FILE:wobble>")
add_dependencies(test_cli wobble)
