# Fills the current folder with what the manual's examples and json_runs.txt name.
# $SCARAB is the program, and $PROJECT the repository.

fixtures=$PROJECT/tests/fixtures
built=$(dirname "$SCARAB")/roms

assemble() {
    m68k-linux-gnu-as -m68000 --register-prefix-optional -g -I "$fixtures/cartridges" -o "$1.o" "$2"
    m68k-linux-gnu-ld -T "$fixtures/cartridges/rom.ld" -e 0x200 -z noexecstack -o "$1.elf" "$1.o"
    m68k-linux-gnu-objcopy -O binary -j .text "$1.elf" "$1.bin"
}

# The stand-in game under another name, with that serial number and size, and no save RAM.
disguise() {
    cp game.bin "$1"
    printf %s "$2" | dd of="$1" bs=1 seek=$((0x180)) conv=notrunc status=none
    printf '  ' | dd of="$1" bs=1 seek=$((0x1B0)) conv=notrunc status=none
    truncate -s "$3" "$1"
}

mkdir -p build/roms out tests
ln -s "$PROJECT/examples" examples
ln -s "$fixtures" tests/fixtures
ln -s "$PROJECT/tests/promises/bin/scarab" build/scarab
cp "$built"/{sample,tomb}.{bin,elf,sym} build/roms
cp "$built"/sample.{bin,elf,sym} "$fixtures/demo-version-1.demo" .

cp "$fixtures/cartridges/main.s" .
assemble game main.s
for name in floor sentry boss layers; do
    assemble $name "$fixtures/cartridges/$name.s"
done
printf '.include "minimal.inc"\nmove.w d0,start\n' | tee warned.s >locked.s
echo idle >>warned.s
echo 'tst.w 0xB00000' >>locked.s
assemble warned warned.s
assemble locked locked.s

m68k-linux-gnu-nm -n game.elf >game.map
cp game.bin out/rom.bin
disguise wonder-boy.bin 'GM G-4060  -00' 512K
disguise knuckles.bin 'GM MK-1563 -00' 2M
disguise sonic3.bin 'GM MK-1079 -00' 2M
disguise sonic2.bin 'GM 00001051-00' 1M
disguise upmem.bin '' 256K
cat knuckles.bin sonic3.bin >sonic3-and-knuckles.bin
"$CMAKE" -E tar cf game.zip --format=zip game.bin
"$CMAKE" -E tar cf game.7z --format=7zip game.bin

"$SCARAB" debug game.bin -x 'set [$3000].b = 1' -x 'save-patch translation.bps' \
    -x 'save-patch fix.ips' >/dev/null
printf '60 S\n64 -\n' >input.txt
"$SCARAB" run game.bin --demo input.txt --frames 700 --record run.demo
"$SCARAB" run game.bin --frames 2 --record a.demo --save-state boss.state
"$SCARAB" demo convert run.demo run.bk2 2>/dev/null
cp run.demo level2.demo
cp input.txt tests/level1.demo

echo 'print "hello"; error "on purpose"' >talks.lua
echo 'event.onframeend(function() end)' >waits.lua
echo 'emu.frameadvance()' | tee lives.lua >test.lua
