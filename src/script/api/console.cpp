// `print` and `console`.
#include "script/api/api.hpp"
#include "script/api/call.hpp"

namespace scarab::script {

namespace {

// As in BizHawk, a table is printed with its contents.
constexpr std::string_view console_functions = R"(
local write, describe = ...
local getmetatable, select, tostring, type, concat = getmetatable, select, tostring, type, table.concat

local function joined(separator, ...)
    local parts = {...}
    for index = 1, select("#", ...) do
        local value = parts[index]
        local is_plain = type(value) == "table" and getmetatable(value) == nil
        parts[index] = is_plain and describe(value) or tostring(value)
    end
    return concat(parts, separator)
end

function print(...) write(joined("\t", ...) .. "\n") end
console = {log = print}
function console.write(...) write(joined("", ...)) end
function console.writeline(...) write(joined("\n", ...) .. "\n") end
)";

int write_to_console(Call& call) {
    call.script.print(call.text(1));
    return 0;
}

int describe_table(Call& call) {
    return call.give(describe_value(call.lua, 1));
}

}  // namespace

void define_console(Script& script) {
    push_function(script, {"write", write_to_console, 0, Function::Needs::Nothing});
    push_function(script, {"print", describe_table, 0, Function::Needs::Nothing});
    script.interpreter.run_own(console_functions, 2);
}

}  // namespace scarab::script
