scarab_tests(promises scarab_ui scarab_sample nlohmann_json::nlohmann_json ZLIB::ZLIB)
add_dependencies(promises_tests scarab)
target_compile_definitions(promises_tests PRIVATE SCARAB_PROGRAM="$<TARGET_FILE:scarab>"
                           SCARAB_CMAKE="${CMAKE_COMMAND}" SCARAB_COMPILER="${CMAKE_CXX_COMPILER}"
                           $<$<TARGET_EXISTS:scarab_script>:SCARAB_HAS_LUA>)
