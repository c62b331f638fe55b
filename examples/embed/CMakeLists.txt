cmake_minimum_required(VERSION 3.22)
project(Embed LANGUAGES CXX)

set(SCARAB_URL "" CACHE STRING "Scarab's git repository; empty for the installed library")
if(SCARAB_URL)
    include(FetchContent)
    FetchContent_Declare(Scarab GIT_REPOSITORY "${SCARAB_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(Scarab)
else()
    find_package(Scarab REQUIRED)
endif()

add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE Scarab::Scarab)
