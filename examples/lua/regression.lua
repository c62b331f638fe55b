-- A regression test of the sample cartridge:
--
--     scarab run build/roms/sample.bin --lua examples/lua/regression.lua
--
-- It exits with 1 if a test fails. It names no address, so it outlasts a rebuild.

local symbol, command = scarab.symbol, scarab.command
local word = memory.read_u16_be

local PLAYING, PAUSED = 1, 2
local OBJECT_X, OBJECT_Y, OBJECT_BYTES = 4, 8, 16

local function expect(what, found, wanted)
    if found ~= wanted then
        error(("%s is %s, not %s"):format(what, found, wanted), 2)
    end
end

local function play(frames, buttons)
    for _ = 1, frames do
        joypad.set(buttons or {}, 1)
        emu.frameadvance()
    end
end

-- Puts an object of that kind on the hero, in the last slot.
local function meet(kind)
    local object = symbol "objects_end" - OBJECT_BYTES
    memory.write_u32_be(object, symbol(kind))
    memory.write_u16_be(object + OBJECT_X, word "hero_x")
    memory.write_u16_be(object + OBJECT_Y, word "hero_y")
end

local tests = {}
local function test(name, body) tests[#tests + 1] = { name = name, body = body } end

test("Start pauses the game", function()
    play(2, { Start = true })
    local timer = word "level_timer"
    play(30)
    expect("the mode", word "game_mode", PAUSED)
    expect("the level's timer", word "level_timer", timer)
end)

test("the hero stops at the top", function()
    play(60, { Up = true })
    expect("hero_y", word "hero_y", 32)
end)

test("an orb gives ten points", function()
    meet "orb_kind"
    play(2)
    expect("the score", word "score", 10)
end)

test("a dash is safe", function()
    play(2, { A = true })
    meet "obelisk_kind"
    play(2)
    expect("lives", word "lives", 3)
end)

test("only hurt_hero takes a life", function()
    meet "obelisk_kind"
    local watch = command "watch lives change"
    local stop = command "continue 10"
    command("delete " .. watch.id)
    expect("the reason", stop.reason, "watchpoint")
    local write = command "who-wrote lives"
    expect("the writer", write.label:match "[%w_]+", "hurt_hero")
    expect("lives", word "lives", 2)
end)

test("ten seconds of play neither crash nor hang", function()
    play(600, { Right = true })
    expect("the verdict", command("autopsy").verdict, "ok")
end)

-- Each test starts from the same moment of a new game.
play(60)
play(2, { Start = true })
play(2)
expect("the mode", word "game_mode", PLAYING)
local start = memorysavestate.savecorestate()

local failures = 0
for _, it in ipairs(tests) do
    memorysavestate.loadcorestate(start)
    local passed, cause = pcall(it.body)
    print(passed and "ok    " .. it.name or "FAIL  " .. it.name .. ": " .. cause)
    failures = failures + (passed and 0 or 1)
end
client.exitCode(failures == 0 and 0 or 1)
