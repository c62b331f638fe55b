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

# The window's icon, as the numbers of an array.
set(icon "${PROJECT_SOURCE_DIR}/packaging/scarab.bmp")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${icon}")
file(READ "${icon}" icon_digits HEX)
string(REGEX REPLACE ".." "0x\\0," ICON_BYTES "${icon_digits}")
configure_file(ui/host/icon.cpp.in icon.cpp @ONLY)
target_sources(scarab_ui PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/icon.cpp")
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/icon.cpp"
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
