scarab_library(remote USES debugger LIBRARIES nlohmann_json::nlohmann_json resolv)
# It waits for its peer most of the time. More would only slow the build.
target_compile_options(scarab_remote PRIVATE $<$<CONFIG:Release>:-O1>)
scarab_compile_in_batches(scarab_remote)
