scarab_tests(embed scarab_sample)
add_dependencies(embed_tests scarab)
target_compile_definitions(embed_tests PRIVATE
    SCARAB_PROGRAM="$<TARGET_FILE:scarab>"
    SCARAB_BUILD_FOLDER="${PROJECT_BINARY_DIR}"
    SCARAB_CMAKE="${CMAKE_COMMAND}"
    SCARAB_GENERATOR="${CMAKE_GENERATOR}"
    SCARAB_COMPILER="${CMAKE_CXX_COMPILER}"
    SCARAB_COMPILER_FLAGS="${CMAKE_CXX_FLAGS}"
    SCARAB_INSTALLS=$<BOOL:${SCARAB_INSTALL}>)
