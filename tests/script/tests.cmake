if(TARGET scarab_script)
    scarab_tests(script scarab_sample)
    add_dependencies(script_tests scarab)
    target_compile_definitions(script_tests PRIVATE SCARAB_PROGRAM="$<TARGET_FILE:scarab>"
                               SCARAB_SAMPLE="${PROJECT_BINARY_DIR}/roms/sample.bin"
                               SCARAB_EXAMPLES="${PROJECT_SOURCE_DIR}/examples/lua")
elseif("$ENV{CI}" STREQUAL "true")
    message(FATAL_ERROR "Lua 5.4 is not installed, so scripts cannot be tested")
endif()
