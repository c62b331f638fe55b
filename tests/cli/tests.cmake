scarab_tests(cli nlohmann_json::nlohmann_json scarab_sample)
add_dependencies(cli_tests scarab)
target_compile_definitions(cli_tests PRIVATE SCARAB_PROGRAM="$<TARGET_FILE:scarab>")
