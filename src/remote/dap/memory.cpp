#include "remote/dap/memory.hpp"

#include <algorithm>

#include "base/platform/base64.hpp"
#include "machine/memory.hpp"

namespace scarab::remote::dap {

namespace {

// How many of `most` bytes in a row are memory, or else ports and gaps. It ends with the space.
u32 length_of_run(const debugger::Session& session, Reference start, s64 most, bool of_memory) {
    const Machine& machine = session.player().machine();
    const s64 end = std::min<s64>(start.address + most, size_of(machine, start.space));
    s64 address = start.address;
    if (address < 0 && !of_memory) {
        address = std::min<s64>(0, end);
    }
    while (address >= 0 && address < end &&
           peek(machine, {start.space, static_cast<u32>(address)}).has_value() == of_memory) {
        ++address;
    }
    return static_cast<u32>(std::max<s64>(address - start.address, 0));
}

}  // namespace

Result<Json> read_memory(const debugger::Session& session, const Json& arguments) {
    const auto start = Reference::in(arguments, "memoryReference");
    if (!start) {
        return start.error();
    }
    const s64 count = arguments.at("count").get<u32>();
    const u32 readable = length_of_run(session, *start, count, true);
    const Location first{start->space, static_cast<u32>(std::max<s64>(start->address, 0))};
    return Json{
        {"address", memory_reference(first)},
        {"data", platform::to_base64(session.inspector().peek_range(first, readable))},
        {"unreadableBytes", length_of_run(session, {start->space, start->address + readable},
                                          count - readable, false)}};
}

Result<Json> write_memory(debugger::Session& session, const Json& arguments) {
    const auto start = Reference::in(arguments, "memoryReference");
    if (!start) {
        return start.error();
    }
    auto bytes = platform::from_base64(arguments.at("data").get<std::string>());
    if (!bytes) {
        return Error{"the data is not base64"};
    }
    if (member_or(arguments, "allowPartial", false)) {
        bytes->resize(length_of_run(session, *start, std::ssize(*bytes), true));
    }
    if (!bytes->empty()) {
        const auto written =
            session.write({start->space, static_cast<u32>(start->address)}, *bytes);
        if (!written) {
            return written.error();
        }
    }
    return Json{{"bytesWritten", bytes->size()}};
}

}  // namespace scarab::remote::dap
