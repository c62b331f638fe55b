// `memory` and `mainmemory`.
#include <fmt/core.h>

#include <bit>

#include "base/text.hpp"
#include "debugger/digging/rom_pokes.hpp"
#include "machine/machine.hpp"
#include "script/api/api.hpp"
#include "script/api/domains.hpp"

namespace scarab::script {

namespace {

// A variant is a size in bytes, and these.
constexpr int size_bits = 7;
constexpr int signed_bit = 8;
constexpr int big_endian_bit = 16;
constexpr int main_memory_bit = 32;

// For ranges, in place of the size.
enum RangeShape : int { FromZero, FromOne, ByAddress, AsString };

constexpr s64 longest_range = 1 << 22;

const Domain& current_domain(const Call& call) {
    return all_domains()[call.script.preferences.domain];
}

// Null if there is none. As in BizHawk, a wrong name is only warned of.
const Domain* named_domain_at(const Call& call, int index) {
    if ((call.variant & main_memory_bit) != 0) {
        return &all_domains()[1];
    }
    const std::string name = call.text_or(index, "");
    const Domain* const named = domain_named(name);
    if (named == nullptr && !name.empty()) {
        call.warn(fmt::format("{} is no memory domain, so {} is used", quoted_excerpt(name),
                              current_domain(call).name));
    }
    return named;
}

const Domain& domain_at(const Call& call, int index) {
    const Domain* const named = named_domain_at(call, index);
    return named != nullptr ? *named : current_domain(call);
}

// The first argument.
Address start_of(const Call& call, int domain_index) {
    return address_at(call, 1, named_domain_at(call, domain_index), current_domain(call));
}

// How many of the bytes are inside. As in BizHawk, the others are passed over with a warning.
u32 length_inside(const Call& call, Address start, s64 length) {
    const s64 size = start.domain->size(call.session);
    const s64 inside = start.offset < 0 ? 0 : std::clamp<s64>(size - start.offset, 0, length);
    if (inside < length) {
        call.warn(fmt::format("{:#x} is outside {}, which has {:#x} bytes", start.offset + inside,
                              start.domain->name, size));
    }
    return inside;
}

Bytes read_memory(const Call& call, Address start, s64 length) {
    Bytes bytes(length);
    const u32 inside = length_inside(call, start, length);
    const debugger::Inspector inspector = call.session.inspector();
    for (u32 index = 0; index < inside; ++index) {
        const auto offset = static_cast<u32>(start.offset + index);
        bytes[index] = start.domain->kind == Domain::Kind::Rom
                           ? *inspector.machine().rom().at(offset)
                           : inspector.peek(start.domain->place_of(offset));
    }
    return bytes;
}

void write_memory(const Call& call, Address start, Bytes bytes) {
    bytes.resize(length_inside(call, start, std::ssize(bytes)));
    const Machine& machine = call.session.player().machine();
    const auto offset = static_cast<u32>(start.offset);
    std::vector<Poke> pokes{{start.domain->place_of(offset), bytes}};
    if (start.domain->kind == Domain::Kind::Rom) {
        pokes = or_raise(debugger::pokes_for(machine, {{offset, {}, bytes}}));
    } else if (!debugger::pieces_of(machine, pokes.front()).empty()) {
        call.warn("a write to the ROM does nothing, unless its domain is \"MD CART\"");
        return;
    }
    for (Poke& poke : pokes) {
        or_raise(call.host.poke(std::move(poke)));
    }
}

u32 read_number(const Call& call, int shape, int domain_index) {
    Bytes bytes = read_memory(call, start_of(call, domain_index), shape & size_bits);
    if ((shape & big_endian_bit) == 0) {
        std::ranges::reverse(bytes);
    }
    u32 value = 0;
    for (const u8 byte : bytes) {
        value = value << 8 | byte;
    }
    return value;
}

void write_number(const Call& call, int shape, int domain_index, u32 value) {
    Bytes bytes(shape & size_bits);
    for (u8& byte : bytes) {
        byte = static_cast<u8>(std::exchange(value, value >> 8));
    }
    if ((shape & big_endian_bit) != 0) {
        std::ranges::reverse(bytes);
    }
    write_memory(call, start_of(call, domain_index), std::move(bytes));
}

int read_integer(Call& call) {
    const s64 value = read_number(call, call.variant, 2);
    const s64 sign =
        (call.variant & signed_bit) != 0 ? s64{1} << (8 * (call.variant & size_bits) - 1) : 0;
    return call.give((value ^ sign) - sign);
}

int write_integer(Call& call) {
    write_number(call, call.variant, 3, static_cast<u32>(call.integer(2)));
    return 0;
}

int read_float(Call& call) {
    const u32 bits = read_number(call, 4 | (call.truth(2) ? big_endian_bit : 0), 3);
    return call.give(double{std::bit_cast<float>(bits)});
}

int write_float(Call& call) {
    write_number(call, 4 | (call.truth(3) ? big_endian_bit : 0), 4,
                 std::bit_cast<u32>(static_cast<float>(call.number(2))));
    return 0;
}

int read_range(Call& call) {
    const Address start = start_of(call, 3);
    const Bytes bytes = read_memory(call, start, call.integer(2, 0, longest_range));
    const int shape = call.variant & size_bits;
    if (shape == AsString) {
        return call.give(text_of(bytes));
    }
    lua_createtable(call.lua, shape == ByAddress ? 0 : static_cast<int>(bytes.size()), 0);
    auto key = static_cast<u64>(shape == ByAddress ? start.offset : shape == FromOne ? 1 : 0);
    for (const u8 byte : bytes) {
        set_entry(call.lua, key++, byte);
    }
    return 1;
}

int write_array(Call& call) {
    call.expect(2, LUA_TTABLE);
    Bytes bytes;
    for (; lua_rawgeti(call.lua, 2, std::ssize(bytes) + 1) != LUA_TNIL; lua_pop(call.lua, 1)) {
        bytes.push_back(static_cast<u8>(call.integer(-1)));
    }
    lua_pop(call.lua, 1);
    write_memory(call, start_of(call, 3), std::move(bytes));
    return 0;
}

int write_string(Call& call) {
    const std::string text = call.text(2);
    write_memory(call, start_of(call, 3), {text.begin(), text.end()});
    return 0;
}

int write_by_address(Call& call) {
    const Domain* const named = named_domain_at(call, 2);
    call.for_each_entry(1, [&] {
        write_memory(call, address_at(call, -2, named, current_domain(call)),
                     {static_cast<u8>(call.integer(-1))});
    });
    return 0;
}

int give_domain_name(Call& call) {
    lua_settop(call.lua, 0);
    return call.give(domain_at(call, 1).name);
}

int give_domain_size(Call& call) {
    return call.give(domain_at(call, 1).size(call.session));
}

int list_domains(Call& call) {
    lua_newtable(call.lua);
    int count = 0;
    for (const Domain& domain : all_domains()) {
        if (domain.size(call.session) > 0) {
            set_entry(call.lua, count++, domain.name);
        }
    }
    return 1;
}

int use_domain(Call& call) {
    const Domain* const domain = domain_named(call.text(1));
    if (domain == nullptr) {
        call.warn(quoted_excerpt(call.text(1)) + " is no memory domain");
    } else {
        call.script.preferences.domain = domain - all_domains().data();
    }
    return call.give(domain != nullptr);
}

std::vector<Function> memory_functions(int library) {
    std::vector<Function> functions{{"readbyte", read_integer, 1},
                                    {"writebyte", write_integer, 1},
                                    {"readfloat", read_float},
                                    {"writefloat", write_float},
                                    {"readbyterange", read_range, FromZero},
                                    {"read_bytes_as_array", read_range, FromOne},
                                    {"read_bytes_as_dict", read_range, ByAddress},
                                    {"read_bytes_as_binary_string", read_range, AsString},
                                    {"writebyterange", write_by_address},
                                    {"write_bytes_as_array", write_array},
                                    {"write_bytes_as_dict", write_by_address},
                                    {"write_bytes_as_binary_string", write_string},
                                    {"getcurrentmemorydomainsize", give_domain_size}};
    for (int shape = 0; shape < main_memory_bit; ++shape) {
        const int size = shape & size_bits;
        const bool is_big = (shape & big_endian_bit) != 0;
        if (size >= (is_big ? 2 : 1) && size <= 4) {
            const std::string type =
                fmt::format("{}{}{}", (shape & signed_bit) != 0 ? 's' : 'u', 8 * size,
                            size == 1 ? ""
                            : is_big  ? "_be"
                                      : "_le");
            functions.push_back({"read_" + type, read_integer, shape});
            functions.push_back({"write_" + type, write_integer, shape});
        }
    }
    for (Function& function : functions) {
        function.variant |= library;
    }
    return functions;
}

}  // namespace

void define_memory(Script& script) {
    define_functions(script, "memory", memory_functions(0));
    define_functions(script, "memory",
                     {{"getcurrentmemorydomain", give_domain_name},
                      {"getmemorydomainsize", give_domain_size},
                      {"getmemorydomainlist", list_domains},
                      {"usememorydomain", use_domain}});
    define_functions(script, "mainmemory", memory_functions(main_memory_bit));
    define_functions(script, "mainmemory", {{"getname", give_domain_name, main_memory_bit}});
}

}  // namespace scarab::script
