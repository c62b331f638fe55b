# Scarab::Scarab, the console as a library for other programs.

# Installed, it is shared, so that its users need none of the libraries or headers behind it.
if(SCARAB_INSTALL)
    add_library(scarab_embed SHARED)
else()
    add_library(scarab_embed)
endif()
add_library(Scarab::Scarab ALIAS scarab_embed)
target_sources(scarab_embed PRIVATE embed/console.cpp embed/include/scarab/scarab.hpp)
target_include_directories(scarab_embed
                           PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_LIST_DIR}/include>")
target_compile_features(scarab_embed PUBLIC cxx_std_20)
target_compile_definitions(scarab_embed PRIVATE SCARAB_VERSION="${PROJECT_VERSION}")
target_link_libraries(scarab_embed PRIVATE scarab_player fmt::fmt)
# The number is that of the header's namespace.
set_target_properties(scarab_embed PROPERTIES OUTPUT_NAME scarab EXPORT_NAME Scarab SOVERSION 1)

if(SCARAB_INSTALL)
    include(CMakePackageConfigHelpers)
    set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/Scarab")
    install(TARGETS scarab_embed EXPORT Scarab INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    install(DIRECTORY embed/include/scarab TYPE INCLUDE)
    install(EXPORT Scarab NAMESPACE Scarab:: FILE ScarabConfig.cmake
            DESTINATION "${package_folder}")
    write_basic_package_version_file(ScarabConfigVersion.cmake COMPATIBILITY SameMajorVersion)
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/ScarabConfigVersion.cmake"
            DESTINATION "${package_folder}")
endif()
