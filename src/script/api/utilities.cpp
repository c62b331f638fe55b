// `bit`, `bizstring` and `userdata`, and the calls of BizHawk's that mean nothing here.
#include <bit>

#include "script/api/api.hpp"
#include "script/api/call.hpp"

namespace scarab::script {

namespace {

constexpr std::string_view utility_functions = R"lua(
local function in_base(number, bits)
    local digits = ""
    repeat
        digits = ("%X"):format(number & (1 << bits) - 1) .. digits
        number = number >> bits
    until number == 0
    return digits
end
local function plain(text) return (text:gsub("%p", "%%%0")) end
local function padding(text, length, letter)
    letter = tostring(letter or ""):match(utf8.charpattern) or " "
    text = tostring(text)
    return letter:rep(length - (utf8.len(text) or #text))
end

bizstring = {tolower = string.lower, toupper = string.upper}
function bizstring.hex(number) return ("%02X"):format(number) end
function bizstring.binary(number) return in_base(number, 1) end
function bizstring.octal(number) return ("%02o"):format(number) end
function bizstring.trim(text) return text:match("^%s*(.*%S)") or "" end
function bizstring.contains(text, part) return text:find(part, 1, true) ~= nil end
function bizstring.startswith(text, part) return text:sub(1, #part) == part end
function bizstring.endswith(text, part) return text:sub(#text - #part + 1) == part end
function bizstring.substring(text, start, length) return text:sub(start + 1, start + length) end
function bizstring.remove(text, start, length) return text:sub(1, start) .. text:sub(start + length + 1) end
function bizstring.replace(text, old, new) return (text:gsub(plain(old), function() return new end)) end
function bizstring.pad_start(text, length, letter) return padding(text, length, letter) .. text end
function bizstring.pad_end(text, length, letter) return text .. padding(text, length, letter) end
function bizstring.split(text, separator)
    local parts = {}
    for part in (text .. separator):gmatch("(.-)" .. plain(separator)) do
        if part ~= "" then parts[#parts + 1] = part end
    end
    return parts
end

local kept = {}
userdata = {}
function userdata.set(key, value) kept[key] = value end
function userdata.get(key) return kept[key] end
function userdata.containskey(key) return kept[key] ~= nil end
function userdata.clear() kept = {} end
function userdata.remove(key)
    local was_there = kept[key] ~= nil
    kept[key] = nil
    return was_there
end

input = {get = function() return {} end}
for library, names in pairs{
    client = "displaymessages enablerewind frameskip invisibleemulation setscreenshotosd \z
              SetClientExtraPadding SetSoundOn setwindowsize speedmode",
    console = "clear",
    emu = "displayvsync limitframerate minimizeframeskip setislagged setlagcount",
    gui = "clearImageCache DrawFinish DrawNew",
} do
    for name in names:gmatch("%S+") do _G[library][name] = function() end end
end
)lua";

u32 word_at(const Call& call, int index) {
    return static_cast<u32>(call.integer(index));
}

// A shift's count wraps, as it does in BizHawk.
int shift_at(const Call& call, int index) {
    return static_cast<int>(call.integer(index) & 31);
}

int swap_bytes(Call& call) {
    auto value = static_cast<u64>(call.integer(1));
    u64 swapped = 0;
    for (int count = 0; count < call.variant; ++count, value >>= 8) {
        swapped = swapped << 8 | (value & 0xFF);
    }
    return call.give(swapped);
}

}  // namespace

void define_utilities(Script& script) {
    std::vector<Function> functions{
        {"band", [](Call& in) { return in.give(word_at(in, 1) & word_at(in, 2)); }},
        {"bor", [](Call& in) { return in.give(word_at(in, 1) | word_at(in, 2)); }},
        {"bxor", [](Call& in) { return in.give(word_at(in, 1) ^ word_at(in, 2)); }},
        {"bnot", [](Call& in) { return in.give(~word_at(in, 1)); }},
        {"lshift", [](Call& in) { return in.give(word_at(in, 1) << shift_at(in, 2)); }},
        {"rshift", [](Call& in) { return in.give(word_at(in, 1) >> shift_at(in, 2)); }},
        {"arshift",
         [](Call& in) { return in.give(static_cast<s32>(word_at(in, 1)) >> shift_at(in, 2)); }},
        {"rol", [](Call& in) { return in.give(std::rotl(word_at(in, 1), shift_at(in, 2))); }},
        {"ror", [](Call& in) { return in.give(std::rotr(word_at(in, 1), shift_at(in, 2))); }},
        {"check", [](Call& in) { return in.give((word_at(in, 1) >> shift_at(in, 2) & 1) != 0); }},
        {"set", [](Call& in) { return in.give(word_at(in, 1) | 1U << shift_at(in, 2)); }},
        {"clear", [](Call& in) { return in.give(word_at(in, 1) & ~(1U << shift_at(in, 2))); }},
        {"byteswap_16", swap_bytes, 2},
        {"byteswap_32", swap_bytes, 4},
        {"byteswap_64", swap_bytes, 8}};
    define_functions(script, "bit", functions);
    script.interpreter.run_own(utility_functions, 0);
}

}  // namespace scarab::script
