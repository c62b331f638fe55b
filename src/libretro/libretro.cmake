find_path(LIBRETRO_INCLUDE_DIR libretro.h PATH_SUFFIXES libretro-common)
if(NOT LIBRETRO_INCLUDE_DIR)
    message(STATUS "libretro.h is not installed: the libretro core is left out")
    return()
endif()

scarab_library(libretro USES player)
scarab_compile_in_batches(scarab_libretro)
target_include_directories(scarab_libretro SYSTEM PUBLIC "${LIBRETRO_INCLUDE_DIR}")

add_library(scarab_core MODULE libretro/main.cpp)
target_link_libraries(scarab_core PRIVATE scarab_libretro)
target_compile_definitions(scarab_core PRIVATE SCARAB_VERSION="${PROJECT_VERSION}")
# The standard library's templates are exported whatever the default visibility is.
set(core_exports "${CMAKE_CURRENT_LIST_DIR}/exports.map")
target_link_options(scarab_core PRIVATE "LINKER:--version-script=${core_exports}")
set_target_properties(scarab_core PROPERTIES
                      PREFIX "" OUTPUT_NAME scarab_libretro LINK_DEPENDS "${core_exports}"
                      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
configure_file(libretro/scarab_libretro.info.in "${PROJECT_BINARY_DIR}/scarab_libretro.info" @ONLY)

if(SCARAB_INSTALL)
    install(TARGETS scarab_core LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}/libretro")
    install(FILES "${PROJECT_BINARY_DIR}/scarab_libretro.info"
            DESTINATION "${CMAKE_INSTALL_DATADIR}/libretro/info")
endif()
