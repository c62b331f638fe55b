// Lua's own `io`, `os`, `package`, `debug` and loaders, behind the script's file policy.
#include "script/api/api.hpp"
#include "script/api/call.hpp"
#include "script/guards.hpp"

namespace scarab::script {

namespace {

using debugger::FileAccess;

// A script can replace any global or string method, so the checks use only what is taken here.
constexpr std::string_view system_functions = R"(
local admit, read_source, exit, unsafe = ...
local assert, error, load, type, write = assert, error, load, type, console.write
local gmatch, gsub = string.gmatch, string.gsub
local open, lines, remove, rename = io.open, io.lines, os.remove, os.rename

function io.open(name, mode)
    local file, cause = admit(name, mode or "r")
    if not file then return nil, cause end
    return open(file, mode or "r")
end
function os.remove(name)
    local file, cause = admit(name, "w")
    if not file then return nil, cause end
    return remove(file)
end
function os.rename(old_name, new_name)
    local old, cause = admit(old_name, "w")
    if not old then return nil, cause end
    local new, cause = admit(new_name, "w")
    if not new then return nil, cause end
    return rename(old, new)
end
os.exit = exit

local terminal = {}
function terminal:write(...) write(...) return self end
function terminal:flush() return self end
terminal.close, terminal.setvbuf = terminal.flush, terminal.flush
local input, output = unsafe and io.stdin or nil, terminal
local function chosen(file, mode)
    if type(file) == "string" then return assert(io.open(file, mode)) end
    return file
end
local function source() return input or error("standard input needs --lua-unsafe", 0) end
io.stdout = terminal
function io.input(file) input = chosen(file, "r") or input return input end
function io.output(file) output = chosen(file, "w") or output return output end
function io.read(...) return source():read(...) end
function io.write(...) return output:write(...) end
function io.flush() return output:flush() end
function io.close(file) return (file or output):close() end
function io.lines(name, ...)
    if name == nil then return source():lines(...) end
    return lines(assert(admit(name, "r")), ...)
end

local function load_file(name, _, ...)
    local code, cause = read_source(name)
    if not code then return nil, cause end
    return load(code, "@" .. name, "t", ...)
end
loadfile = load_file
function dofile(name) return assert(load_file(name))() end

local function search(module)
    local causes
    for template in gmatch(package.path, "[^;]+") do
        local name = gsub(template, "%?", function() return (gsub(module, "%.", "/")) end)
        local code, cause = read_source(name)
        if code then return assert(load(code, "@" .. name, "t")), name end
        causes = (causes and causes .. "\n\t" or "") .. cause
    end
    return causes
end
package.path = "?.lua;?/init.lua" .. (unsafe and ";" .. package.path or "")
if unsafe then
    table.insert(package.searchers, 2, search)
    return
end

package.searchers = {package.searchers[1], search}
package.cpath = ""
function _G.load(chunk, name, _, ...) return load(chunk, name, "t", ...) end
io.stdin, io.stderr = nil, terminal
function os.getenv() return nil end
local function refuse(library, ...)
    for _, name in ipairs{...} do
        _G[library][name] = function() error(library .. "." .. name .. " needs --lua-unsafe", 2) end
    end
end
refuse("os", "execute", "setlocale", "tmpname")
refuse("io", "popen", "tmpfile")
refuse("package", "loadlib", "searchpath")
for name in pairs(debug) do
    if name ~= "traceback" and name ~= "getinfo" then refuse("debug", name) end
end
)";

int give_refusal(const Call& call, const Error& error) {
    lua_pushnil(call.lua);
    return 1 + call.give(error.message);
}

// Many scripts go on without looking at what `io.open` has said.
int admit_file(Call& call) {
    const bool writes = call.text(2).find_first_of("wa+") != std::string::npos;
    const auto file =
        call.script.files.admit(call.text(1), writes ? FileAccess::Write : FileAccess::Read);
    if (!file && writes) {
        call.warn(file.error().message);
    }
    return file ? call.give(file->string()) : give_refusal(call, file.error());
}

int give_source(Call& call) {
    const auto file = call.script.files.admit(call.text(1), FileAccess::Read);
    const auto code = file ? read_source(*file) : file.error();
    return code ? call.give(*code) : give_refusal(call, code.error());
}

int exit_scarab(Call& call) {
    const bool is_truth = lua_isboolean(call.lua, 1);
    const s64 status = !call.has(1) ? 0 : is_truth ? !call.truth(1) : call.integer(1, 0, 255);
    call.host.request_exit(static_cast<int>(status));
    call.script.interpreter.halt("", call.lua);
    return 0;
}

// The functions on the stack include those that are kept from the script.
int getinfo_without_function(lua_State* lua) {
    const int results = lua_tocfunction(lua, lua_upvalueindex(1))(lua);
    if (lua_istable(lua, -1)) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, "func");
    }
    return results;
}

}  // namespace

void define_system(Script& script) {
    lua_State* const lua = script.interpreter.lua();
    define_functions(script, "client", {{"exit", exit_scarab}, {"exitCode", exit_scarab}});
    push_function(script, {"open", admit_file, 0, Function::Needs::Nothing});
    push_function(script, {"loadfile", give_source, 0, Function::Needs::Nothing});
    push_function(script, {"exit", exit_scarab});
    push_value(lua, script.host.options.unsafe);
    script.interpreter.run_own(system_functions, 4);
    if (!script.host.options.unsafe) {
        wrap_function(lua, "debug", "getinfo", getinfo_without_function);
    }
}

}  // namespace scarab::script
