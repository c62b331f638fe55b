-- Collision boxes for the sample cartridge:
--
--     scarab --sample --lua examples/lua/boxes.lua
--
-- It listens at the game's own collision routine, so it shows what is really tested. The hero is
-- one point, and an object is touched while that point is inside its box.

local symbol = scarab.symbol
local word = memory.read_s16_be

local PLAYING = 1
local PRIZE, HAZARD = 0x00FF00, 0xFF2020
local colours = {
    [symbol "orb_kind"] = PRIZE,
    [symbol "ankh_kind"] = PRIZE,
    [symbol "falcon_kind"] = HAZARD,
    [symbol "meteor_kind"] = HAZARD,
    [symbol "obelisk_kind"] = HAZARD,
}

local tested = {}

-- touch_hero is called with the object in a3.
event.on_bus_exec(function()
    local object = emu.getregister "M68K A3"
    local kind = memory.read_u32_be(object)
    if colours[kind] then
        local x, y, reach = word(object + 4), word(object + 8), word(kind + 8)
        tested[#tested + 1] = {
            colour = colours[kind],
            left = x - reach, top = y + word(kind + 10),
            right = x + reach, bottom = y + word(kind + 12),
        }
    end
end, "touch_hero")

-- The game's sprites reach the picture a frame after it has moved them, so the boxes wait too.
while true do
    local boxes, x, y = tested, word "hero_x", word "hero_y"
    local is_safe = word "shield_timer" > 0 or word "dash_timer" > 0
    local is_playing = word "game_mode" == PLAYING
    tested = {}
    emu.frameadvance()

    for _, box in ipairs(boxes) do
        gui.drawBox(box.left, box.top, box.right, box.bottom,
                    0xFF000000 | box.colour, 0x30000000 | box.colour)
    end
    if is_playing then
        gui.drawAxis(x, y, 4, is_safe and "cyan" or "white")
        gui.pixelText(x - 14, y + 14, x .. "," .. y)
    end
end
