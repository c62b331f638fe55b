scarab_tests(ui PkgConfig::WINDOW scarab_sample)
add_dependencies(ui_tests scarab)
target_compile_definitions(ui_tests PRIVATE SCARAB_PROGRAM="$<TARGET_FILE:scarab>")
