scarab_tests(remote nlohmann_json::nlohmann_json)
add_dependencies(remote_tests scarab)
target_compile_definitions(remote_tests PRIVATE SCARAB_PROGRAM="$<TARGET_FILE:scarab>"
                           SCARAB_NODE_MODULES="${PROJECT_BINARY_DIR}/node_modules")
