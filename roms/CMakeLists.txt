# Assembles the sample cartridge and embeds it, with its symbols, in the library scarab_sample.
# The tutorial's cartridge is only assembled.

# The library alone has no use for either.
if(SCARAB_PROGRAM)
    set(has_tools TRUE)
    foreach(tool IN ITEMS as ld objcopy nm)
        string(TOUPPER "M68K_${tool}" variable)
        find_program(${variable} m68k-linux-gnu-${tool})
        if(NOT ${variable})
            set(has_tools FALSE)
        endif()
    endforeach()
    foreach(tool IN ITEMS as ld objcopy)
        string(TOUPPER "Z80_${tool}" variable)
        find_program(${variable} z80-unknown-coff-${tool})
        if(NOT ${variable})
            set(has_tools FALSE)
        endif()
    endforeach()
    if(NOT has_tools)
        message(STATUS "binutils-m68k-linux-gnu or binutils-z80 is not installed: "
                       "the sample and the tutorial's cartridge are left out")
    endif()
else()
    set(has_tools FALSE)
endif()

# Makes NAME.bin in the current build folder from Z80 source that runs from address 0.
function(scarab_assemble_z80 name source)
    cmake_parse_arguments(arg "" "" "DEPENDS" ${ARGN})
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    add_custom_command(
        OUTPUT ${name}.bin
        BYPRODUCTS ${name}.o ${name}.coff
        COMMAND "${Z80_AS}" -I "${folder}" -o ${name}.o "${source}"
        COMMAND "${Z80_LD}" -Ttext 0 -o ${name}.coff ${name}.o
        COMMAND "${Z80_OBJCOPY}" -O binary ${name}.coff ${name}.bin
        DEPENDS "${source}" ${arg_DEPENDS}
        COMMENT "Assembling ${name}.bin"
        VERBATIM)
endfunction()

# Makes NAME.bin, NAME.elf and NAME.sym in the current build folder. SOURCE may include files from
# its own folder and from the build folder; list them under DEPENDS. The header's checksum is the
# symbol HEADER_CHECKSUM. OPTIONS go to the assembler.
function(scarab_assemble_m68k name source)
    cmake_parse_arguments(arg "" "" "DEPENDS;OPTIONS" ${ARGN})
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    set(layout "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/cartridge.ld")
    set(link "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/cmake/link_cartridge.cmake")
    add_custom_command(
        OUTPUT ${name}.bin ${name}.elf ${name}.sym
        BYPRODUCTS ${name}.o
        COMMAND "${M68K_AS}" -m68000 --register-prefix-optional --fatal-warnings -g ${arg_OPTIONS}
                -I "${folder}" -o ${name}.o "${source}"
        COMMAND "${CMAKE_COMMAND}" "-DLD=${M68K_LD}" "-DOBJCOPY=${M68K_OBJCOPY}" "-DNM=${M68K_NM}"
                "-DLAYOUT=${layout}" -DNAME=${name} -P "${link}"
        DEPENDS "${source}" "${layout}" "${link}" ${arg_DEPENDS}
        COMMENT "Assembling ${name}.bin"
        VERBATIM)
endfunction()

set(embed "${CMAKE_CURRENT_SOURCE_DIR}/cmake/embed_sample.cmake")
if(NOT has_tools)
    set(embedded_files)
    set(embed_options)
else()
    file(GLOB_RECURSE sample_sources CONFIGURE_DEPENDS sample/*.s sample/*.inc)
    scarab_assemble_z80(pcm_player sample/sound/pcm_player.z80 DEPENDS sample/sound/mailbox.inc)
    scarab_assemble_m68k(sample sample/sample.s
                         DEPENDS ${sample_sources} "${CMAKE_CURRENT_BINARY_DIR}/pcm_player.bin")
    scarab_assemble_m68k(tomb tomb/tomb.s DEPENDS tomb/room.s ${sample_sources})
    add_custom_target(scarab_tomb ALL DEPENDS tomb.bin)
    set(embedded_files "${CMAKE_CURRENT_BINARY_DIR}/sample.bin"
                       "${CMAKE_CURRENT_BINARY_DIR}/sample.sym")
    set(embed_options -DROM=sample.bin -DSYMBOLS=sample.sym)
endif()

add_custom_command(
    OUTPUT sample_cartridge.cpp
    COMMAND "${CMAKE_COMMAND}" ${embed_options} -DOUTPUT=sample_cartridge.cpp -P "${embed}"
    DEPENDS "${embed}" sample/sample_cartridge.cpp.in ${embedded_files}
    COMMENT "Embedding the sample cartridge"
    VERBATIM)

add_library(scarab_sample STATIC "${CMAKE_CURRENT_BINARY_DIR}/sample_cartridge.cpp"
                                 sample/sample_cartridge.hpp)
target_include_directories(scarab_sample PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
if(TARGET scarab_tomb)
    add_dependencies(scarab_sample scarab_tomb) # so that building only `scarab` makes it too
endif()

# The installed cartridges lie beside their source, so their line records name no folder of the
# computer that built them.
if(has_tools AND SCARAB_INSTALL)
    file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/portable")
    foreach(name IN ITEMS sample tomb)
        scarab_assemble_m68k(portable/${name} ${name}/${name}.s DEPENDS ${name}.bin
                             OPTIONS "--debug-prefix-map=${CMAKE_CURRENT_SOURCE_DIR}=."
                                     "--debug-prefix-map=${CMAKE_CURRENT_BINARY_DIR}=.")
        set(made "${CMAKE_CURRENT_BINARY_DIR}/portable/${name}")
        install(FILES "${made}.bin" "${made}.elf" DESTINATION "${CMAKE_INSTALL_DOCDIR}/roms")
    endforeach()
    add_custom_target(scarab_portable_roms ALL DEPENDS portable/sample.bin portable/tomb.bin)
    add_dependencies(scarab_portable_roms scarab_sample)
    install(DIRECTORY sample tomb DESTINATION "${CMAKE_INSTALL_DOCDIR}/roms"
            PATTERN "sample_cartridge.*" EXCLUDE)
endif()
