find_package(PkgConfig REQUIRED)
pkg_check_modules(WINDOW REQUIRED IMPORTED_TARGET GLOBAL sdl2 gl samplerate fontconfig)
# Dear ImGui has no build of its own, so packagers differ: conda-forge gives it a CMake package,
# and Debian a pkg-config file.
find_package(imgui CONFIG QUIET)
if(imgui_FOUND)
    target_link_libraries(PkgConfig::WINDOW INTERFACE imgui::imgui)
else()
    pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET GLOBAL imgui)
    target_link_libraries(PkgConfig::WINDOW INTERFACE PkgConfig::IMGUI)
endif()
find_package(Threads REQUIRED)

scarab_library(ui USES debugger
               LIBRARIES PkgConfig::WINDOW nlohmann_json::nlohmann_json Threads::Threads
                         ${CMAKE_DL_LIBS})
# The window spends its time in the console and in libraries. More would only slow the build.
target_compile_options(scarab_ui PRIVATE $<$<CONFIG:Release>:-O1>)
scarab_compile_in_batches(scarab_ui)
target_compile_definitions(scarab_ui PRIVATE GL_GLEXT_PROTOTYPES)
