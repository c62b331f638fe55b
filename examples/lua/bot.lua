-- A bot that plays the sample cartridge:
--
--     scarab --sample --lua examples/lua/bot.lua
--     scarab run build/roms/sample.bin --lua examples/lua/bot.lua --frames 5000 --record bot.demo
--
-- In each frame it rates the heights that the hero could fly to, steers to the best, and dashes
-- through what it cannot avoid. It only reads memory and presses buttons, so its demo replays
-- without it.

local symbol = scarab.symbol
local word = memory.read_s16_be

local PLAYING, PAUSED = 1, 2
local OBJECT_BYTES = 16
local HERO_STEP, HERO_MIN_Y, HERO_MAX_Y = 2, 32, 190
local LOOK_AHEAD = 60 -- frames

-- What touching each kind is worth, and how it moves against the scenery.
local kinds = {
    [symbol "orb_kind"] = { worth = 1, faster = 0, fall = 0, margin = -6 },
    [symbol "ankh_kind"] = { worth = 5, faster = 0, fall = 0, margin = -8 },
    [symbol "falcon_kind"] = { worth = -20, faster = 0.75, fall = 0, margin = 12 },
    [symbol "meteor_kind"] = { worth = -20, faster = 1, fall = 1, margin = 14 },
    [symbol "obelisk_kind"] = { worth = -20, faster = 0, fall = 0, margin = 6 },
}

-- For each object that will soon reach the hero: when, and between which heights.
local function encounters()
    local list = {}
    local hero_x = word "hero_x"
    local speed = memory.read_u32_be "flight_speed" / 0x10000
    for object = symbol "objects", symbol "objects_end" - 1, OBJECT_BYTES do
        local address = memory.read_u32_be(object)
        local kind = kinds[address]
        if kind then
            local gap, reach = word(object + 4) - hero_x, word(address + 8)
            local frames = math.max((gap - reach) / (speed + kind.faster), 0)
            if gap > -reach and frames < LOOK_AHEAD then
                local y = word(object + 8) + kind.fall * frames
                list[#list + 1] = {
                    frames = frames, worth = kind.worth,
                    top = y + word(address + 10) - kind.margin,
                    bottom = y + word(address + 12) + kind.margin,
                }
            end
        end
    end
    return list
end

-- Also gives whether a hazard is about to strike on the way.
local function rate(goal, y, list)
    local rating, is_struck = -math.abs(goal - y) / 10000, false
    for _, it in ipairs(list) do
        local reach = it.frames * HERO_STEP
        local y_then = math.max(y - reach, math.min(y + reach, goal))
        if y_then > it.top and y_then < it.bottom then
            rating = rating + it.worth / (it.frames + 10)
            is_struck = is_struck or (it.worth < 0 and it.frames < 2)
        end
    end
    return rating, is_struck
end

local function fly()
    local y, list = word "hero_y", encounters()
    local best, best_rating, must_dash = y, rate(y, y, list)
    for goal = HERO_MIN_Y, HERO_MAX_Y, HERO_STEP do
        local rating, is_struck = rate(goal, y, list)
        if rating > best_rating then
            best, best_rating, must_dash = goal, rating, is_struck
        end
    end
    joypad.set({ Up = best < y, Down = best > y, A = must_dash }, 1)
    gui.drawAxis(word "hero_x" + 24, best, 2, "yellow")
end

event.on_bus_exec(function()
    print(("level %d with %d points"):format(word "level" + 1, memory.read_u16_be "score"))
end, "next_level")
event.onexit(function() print("best score: " .. memory.read_u16_be "best_score") end)

while true do
    local mode = word "game_mode"
    if mode == PLAYING then
        fly()
    elseif mode ~= PAUSED then
        joypad.set({ Start = emu.framecount() % 60 == 59 }, 1)
    end
    emu.frameadvance()
end
