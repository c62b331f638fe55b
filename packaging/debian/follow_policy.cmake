# Gives the staged files what Debian's policy asks for beyond `cmake --install`.

set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
execute_process(COMMAND gzip -9n "${share}/man/man1/scarab.1" COMMAND_ERROR_IS_FATAL ANY)
configure_file("${share}/doc/scarab/LICENSE" "${share}/doc/scarab/copyright" COPYONLY)
configure_file("${CMAKE_CURRENT_LIST_DIR}/lintian-overrides" "${share}/lintian/overrides/scarab"
               COPYONLY NO_SOURCE_PERMISSIONS)
