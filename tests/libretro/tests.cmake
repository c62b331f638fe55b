if(TARGET scarab_core)
    scarab_tests(libretro scarab_sample ZLIB::ZLIB ${CMAKE_DL_LIBS})
    add_dependencies(libretro_tests scarab_core)
    target_compile_definitions(libretro_tests PRIVATE SCARAB_CORE="$<TARGET_FILE:scarab_core>"
                               SCARAB_NM="${CMAKE_NM}")
endif()
