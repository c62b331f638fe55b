# Writes the C++ file OUTPUT, which holds the files ROM and SYMBOLS. Either is empty if not given.

foreach(input IN ITEMS ROM SYMBOLS)
    set(digits "")
    if(DEFINED ${input})
        file(READ "${${input}}" digits HEX)
    endif()
    string(LENGTH "${digits}" digit_count)
    math(EXPR ${input}_SIZE "${digit_count} / 2")
    string(REGEX REPLACE ".." "0x\\0," ${input}_BYTES "${digits}")
endforeach()

file(READ "${CMAKE_CURRENT_LIST_DIR}/../sample/sample_cartridge.cpp.in" template)
string(CONFIGURE "${template}" source @ONLY)
file(WRITE "${OUTPUT}" "${source}")
