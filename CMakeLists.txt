cmake_minimum_required(VERSION 3.22)
project(Scarab VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Sega Genesis / Mega Drive emulator with a built-in debugger")

option(SCARAB_PROGRAM "Build the program, and not just the library" ${PROJECT_IS_TOP_LEVEL})
option(SCARAB_INSTALL "Make rules to install what is built" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
    option(SCARAB_TESTS "Build the tests, where Catch2 is installed" ON)
    option(SCARAB_WERROR "Treat compiler warnings as errors" $ENV{SCARAB_WERROR})
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${SCARAB_WERROR}>:-Werror>)
else()
    # A parent that has chosen no build type still wants a console that keeps up.
    add_compile_options($<$<CONFIG:>:-O2>)
endif()
if(SCARAB_INSTALL)
    include(GNUInstallDirs)
    string(REGEX REPLACE "/Scarab$" /scarab CMAKE_INSTALL_DOCDIR "${CMAKE_INSTALL_DOCDIR}")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# The same objects go into the program and into shared libraries, which export only what they mark.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# For a target whose many small files spend most of their compile time in the same headers. Names
# that are local to a file must then be unique in the target. Lint merges each target whole.
function(scarab_compile_in_batches target)
    if(NOT CMAKE_UNITY_BUILD)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
    endif()
endfunction()

add_subdirectory(roms)
add_subdirectory(src)
if(SCARAB_PROGRAM AND SCARAB_INSTALL)
    add_subdirectory(packaging)
endif()

if(SCARAB_PROGRAM AND SCARAB_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
