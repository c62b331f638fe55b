// What the tests of both disassemblers need: named memory, and GNU objdump's opinion.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/disassembly.hpp"
#include "base/files.hpp"

namespace scarab::test {

struct NamedCode final : CodeView {
    std::function<u8(u32)> read;
    std::map<u32, std::string> names;

    [[nodiscard]] u8 byte_at(u32 address) const override { return read(address); }
    [[nodiscard]] std::string name_of(u32 address) const override;
};

[[nodiscard]] std::string full_text(const Disassembly& instruction);

struct ObjdumpLine {
    u32 size = 0;
    std::string text;
};

// By address, with a size of 0 where no line starts; or nothing after a `skip`.
// `program` includes the option that names the CPU.
[[nodiscard]] std::optional<std::vector<ObjdumpLine>> objdump(std::string_view program,
                                                              const Bytes& code);

}  // namespace scarab::test
