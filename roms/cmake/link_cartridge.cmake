# Links NAME.o into NAME.elf, NAME.bin and NAME.sym. It links twice, the second time with the
# checksum of the first image, so that the ELF file and the image agree.

function(link_with checksum)
    execute_process(
        COMMAND "${LD}" -T "${LAYOUT}" -z noexecstack --defsym HEADER_CHECKSUM=${checksum}
                -o ${NAME}.elf ${NAME}.o
        COMMAND_ERROR_IS_FATAL ANY)
    execute_process(COMMAND "${OBJCOPY}" -O binary -j .text ${NAME}.elf ${NAME}.bin
                    COMMAND_ERROR_IS_FATAL ANY)
endfunction()

link_with(0)

# The checksum is the sum of all words after the header.
file(READ ${NAME}.bin digits OFFSET 512 HEX)
string(REGEX REPLACE "...." "+0x\\0" terms "${digits}")
math(EXPR checksum "(0${terms}) & 0xFFFF")
link_with(${checksum})

execute_process(COMMAND "${NM}" -n ${NAME}.elf OUTPUT_FILE ${NAME}.sym COMMAND_ERROR_IS_FATAL ANY)
