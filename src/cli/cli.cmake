scarab_library(cli USES ui remote debugger LIBRARIES CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(scarab_cli PRIVATE SCARAB_VERSION="${PROJECT_VERSION}")
scarab_compile_in_batches(scarab_cli)
# CLI11 takes three times as long to compile when optimised, and runs once.
set_source_files_properties(cli/arguments.cpp cli/converter_arguments.cpp cli/generate/generate.cpp
                            PROPERTIES COMPILE_OPTIONS -O0)

if(TARGET scarab_script)
    target_link_libraries(scarab_cli PUBLIC scarab_script)
    target_compile_definitions(scarab_cli PUBLIC SCARAB_HAS_LUA)
endif()

if(PkgConfig_FOUND)
    pkg_check_modules(libedit QUIET IMPORTED_TARGET libedit)
endif()
if(libedit_FOUND)
    target_link_libraries(scarab_cli PRIVATE PkgConfig::libedit)
    target_compile_definitions(scarab_cli PUBLIC SCARAB_HAS_LIBEDIT)
else()
    message(STATUS "libedit is not installed: scarab debug has no history or completion")
endif()

add_executable(scarab cli/main.cpp)
target_link_libraries(scarab PRIVATE scarab_cli fmt::fmt)
set_target_properties(scarab PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
