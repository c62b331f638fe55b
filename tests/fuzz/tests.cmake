# The readers need no Catch2, so that libFuzzer can drive them as well as tests/robustness.
file(GLOB reader_sources CONFIGURE_DEPENDS fuzz/*.cpp)
list(FILTER reader_sources EXCLUDE REGEX "/main\\.cpp$")
add_library(scarab_robustness STATIC ${reader_sources})
scarab_compile_in_batches(scarab_robustness)
target_include_directories(scarab_robustness PUBLIC .)
target_compile_options(scarab_robustness PRIVATE $<$<CONFIG:Release>:-O0>)
target_link_libraries(scarab_robustness PUBLIC scarab_remote
                      PRIVATE scarab_ui fmt::fmt nlohmann_json::nlohmann_json ZLIB::ZLIB)
set(fuzzed_libraries base formats cartridge player debugger remote ui)
if(TARGET scarab_script)
    target_link_libraries(scarab_robustness PRIVATE scarab_script)
    target_compile_definitions(scarab_robustness PRIVATE SCARAB_HAS_LUA)
    list(APPEND fuzzed_libraries script)
endif()
scarab_tests(robustness)

add_library(fuzzer_entry OBJECT fuzz/main.cpp)
target_link_libraries(fuzzer_entry PUBLIC scarab_robustness)

# libFuzzer steers by the branches of the code that reads, and needs no guide through the chips.
if(SCARAB_FUZZER)
    foreach(name IN LISTS fuzzed_libraries)
        target_compile_options(scarab_${name} PRIVATE -fsanitize=fuzzer-no-link)
    endforeach()
    add_executable(fuzzer)
    target_link_libraries(fuzzer PRIVATE fuzzer_entry -fsanitize=fuzzer)
endif()
