# Distributions name it lua5.4, lua-5.4 or lua.
if(PkgConfig_FOUND)
    pkg_search_module(lua QUIET IMPORTED_TARGET lua5.4 lua-5.4 lua54 lua)
endif()
if(NOT lua_FOUND OR NOT lua_VERSION MATCHES "^5\\.4")
    message(STATUS "Lua 5.4 is not installed: scripts cannot be run")
    return()
endif()

scarab_library(script USES debugger LIBRARIES PkgConfig::lua nlohmann_json::nlohmann_json)
scarab_compile_in_batches(scarab_script)
target_compile_definitions(scarab_script PRIVATE SCARAB_VERSION="${PROJECT_VERSION}")
target_compile_options(scarab_script PRIVATE $<$<CONFIG:Release>:-O1>)
