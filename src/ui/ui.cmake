find_package(PkgConfig REQUIRED)
pkg_check_modules(WINDOW REQUIRED IMPORTED_TARGET GLOBAL imgui sdl2 gl samplerate fontconfig)
find_package(Threads REQUIRED)

scarab_library(ui USES debugger
               LIBRARIES PkgConfig::WINDOW nlohmann_json::nlohmann_json Threads::Threads
                         ${CMAKE_DL_LIBS})
# The window spends its time in the console and in libraries. More would only slow the build.
target_compile_options(scarab_ui PRIVATE $<$<CONFIG:Release>:-O1>)
scarab_compile_in_batches(scarab_ui)
target_compile_definitions(scarab_ui PRIVATE GL_GLEXT_PROTOTYPES)
