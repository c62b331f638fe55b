find_package(fmt REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB 1.2.12 REQUIRED)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)

# One library per folder. Its include path holds a link to that folder alone, so a header of a
# folder that it does not list under USES cannot be found: the build enforces the layers.
function(scarab_library name)
    cmake_parse_arguments(arg "" "" "USES;LIBRARIES" ${ARGN})
    set(folder "${PROJECT_SOURCE_DIR}/src/${name}")
    set(include_root "${PROJECT_BINARY_DIR}/include/${name}")
    file(MAKE_DIRECTORY "${include_root}")
    file(CREATE_LINK "${folder}" "${include_root}/${name}" SYMBOLIC)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/*.hpp")
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(scarab_${name} STATIC ${sources})
    set_target_properties(scarab_${name} PROPERTIES LINKER_LANGUAGE CXX)
    target_include_directories(scarab_${name} PUBLIC "${include_root}")
    list(TRANSFORM arg_USES PREPEND scarab_)
    target_link_libraries(scarab_${name} PUBLIC ${arg_USES} PRIVATE fmt::fmt ${arg_LIBRARIES})
endfunction()

# For large folders in which little time is spent.
function(scarab_compile_quickly)
    foreach(name IN LISTS ARGN)
        scarab_compile_in_batches(scarab_${name})
        target_compile_options(scarab_${name} PRIVATE $<$<CONFIG:Release>:-O2>)
    endforeach()
endfunction()

scarab_library(base)
scarab_library(formats USES base
               LIBRARIES PNG::PNG ZLIB::ZLIB LibArchive::LibArchive nlohmann_json::nlohmann_json)

scarab_library(m68k USES base)
scarab_library(z80 USES base)
# A wide load of registers that were stored one by one stalls the host.
foreach(name m68k z80)
    target_compile_options(scarab_${name} PRIVATE -fno-tree-slp-vectorize
                           $<$<CXX_COMPILER_ID:GNU>:-fno-store-merging>)
endforeach()
scarab_library(vdp USES base formats)
scarab_library(ym2612 USES base)
scarab_library(psg USES base)
scarab_library(cartridge USES base formats)
scarab_library(controller USES base formats)

scarab_library(machine USES m68k z80 vdp ym2612 psg cartridge controller)
# As one unit, in which the buses, the scheduler and the probe inline each other.
scarab_compile_in_batches(scarab_machine)
scarab_library(player USES machine LIBRARIES scarab_sample)
scarab_compile_quickly(formats player)

include(embed/embed.cmake)

# All that follows is for the program, and nothing that it needs is looked for without it.
if(NOT SCARAB_PROGRAM)
    return()
endif()

find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
    pkg_check_modules(libdw QUIET IMPORTED_TARGET libdw libelf)
endif()
if(libdw_FOUND)
    target_link_libraries(scarab_formats PRIVATE PkgConfig::libdw)
    target_compile_definitions(scarab_formats PUBLIC SCARAB_HAS_LIBDW)
else()
    message(STATUS "libdw is not installed: symbols cannot be read from ELF files")
endif()

scarab_library(debugger USES player
               LIBRARIES scarab_sample nlohmann_json::nlohmann_json Threads::Threads)
scarab_compile_quickly(debugger)

include(libretro/libretro.cmake)
include(remote/remote.cmake)
include(script/script.cmake)
include(ui/ui.cmake)
include(cli/cli.cmake)
