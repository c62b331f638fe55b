# Installs the program with its manual and what desktops and shells know of it, and describes the
# Debian package. The library, the libretro core and the cartridges have their rules beside them.

install(TARGETS scarab)
install(FILES scarab.desktop DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/applications")
install(FILES scarab.svg DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor/scalable/apps")

# Laid out as in the repository, so that the links between the pages hold.
install(FILES ../README.md ../LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(FILES ../roms/README.md DESTINATION "${CMAKE_INSTALL_DOCDIR}/roms")
install(DIRECTORY ../docs ../examples ../editors DESTINATION "${CMAKE_INSTALL_DOCDIR}" OPTIONAL
        REGEX "/(examples|editors)/[^/]+/(build[^/]*|node_modules|\\.[^/]+)$" EXCLUDE)

# Installs what `scarab generate KIND` prints as the file NAME.
function(scarab_install_generated kind name folder)
    add_custom_command(OUTPUT ${name} COMMAND scarab generate ${kind} > ${name} DEPENDS scarab
                       COMMENT "Generating ${name}" VERBATIM)
    add_custom_target(scarab_generate_${kind} ALL DEPENDS ${name})
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${name}" DESTINATION "${folder}")
endfunction()

# Debian's zsh looks for a package's functions in a folder of its own.
set(zsh_folder site-functions)
if(EXISTS /etc/debian_version AND CMAKE_INSTALL_PREFIX STREQUAL "/usr")
    set(zsh_folder vendor-completions)
endif()
scarab_install_generated(man scarab.1 "${CMAKE_INSTALL_MANDIR}/man1")
scarab_install_generated(bash scarab.bash "${CMAKE_INSTALL_DATAROOTDIR}/bash-completion/completions")
scarab_install_generated(zsh _scarab "${CMAKE_INSTALL_DATAROOTDIR}/zsh/${zsh_folder}")
scarab_install_generated(fish scarab.fish "${CMAKE_INSTALL_DATAROOTDIR}/fish/vendor_completions.d")

if(PROJECT_IS_TOP_LEVEL)
    include(debian/package.cmake)
endif()
