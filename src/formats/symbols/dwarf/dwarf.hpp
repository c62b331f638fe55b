// The parts of the reader of C's debugging information. Only for a build with libdw.
#pragma once

#include <dwarf.h>
#include <elfutils/libdw.h>

#include <memory>
#include <unordered_map>

#include "base/result.hpp"
#include "formats/symbols/debug_info.hpp"

namespace scarab::dwarf {

// The linker leaves what it discards at address 0, under the ROM's header.
inline constexpr Dwarf_Addr header_end = 0x200;

// An ELF file in memory, which libelf may write to.
struct Image {
    std::string bytes;
    std::unique_ptr<Elf, int (*)(Elf*)> elf{nullptr, elf_end};
    std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf{nullptr, dwarf_end};
};

// Entries may share names and lists, so a small file could unfold without end.
class Allowance {
public:
    static constexpr std::size_t megabytes = 256;

    // Throws an `Error` when it is used up.
    void spend(std::size_t bytes);

private:
    std::size_t left_ = megabytes << 20;
};

// entries.cpp. An attribute may also come from the entry that this one is a copy or definition of.
[[nodiscard]] std::optional<u64> number_of(Dwarf_Die& entry, unsigned attribute);
[[nodiscard]] std::optional<Dwarf_Die> entry_of(Dwarf_Die& entry, unsigned attribute);
[[nodiscard]] std::string name_of(Dwarf_Die& entry, Allowance& allowance);
[[nodiscard]] std::vector<Dwarf_Die> children_of(Dwarf_Die& entry, Allowance& allowance);
// With 24 bits, and without what the linker has discarded.
[[nodiscard]] std::vector<CodeRange> code_of(Dwarf_Die& entry, Allowance& allowance);

// locations.cpp
[[nodiscard]] std::vector<Whereabouts> places_of(Dwarf_Die& entry, unsigned attribute,
                                                 Allowance& allowance);
// `is_argument` means that the function's caller has put it in the first of its places.
void forget_tracked_stack_places(std::vector<Whereabouts>& places, bool is_argument);
[[nodiscard]] std::vector<Whereabouts> constant_of(Dwarf_Die& entry, Allowance& allowance);
[[nodiscard]] std::vector<Whereabouts> fixed_at(u32 address);

// types.cpp
class TypeReader {
public:
    TypeReader(DebugInfo& info, Allowance& allowance);

    // These give a type that is empty until `finish`.
    const CType* type_at(Dwarf_Die entry);
    const CType* type_of(Dwarf_Die& owner);
    void finish();

private:
    void read(Dwarf_Die& entry, CType& type);
    void read_array(Dwarf_Die& entry, CType& type);
    void read_members(Dwarf_Die& entry, CType& type);
    void read_enumerators(Dwarf_Die& entry, CType& type);
    void index_names();
    void lift_members(const CType& from, u32 offset, int depth, std::vector<CType::Member>& to);

    DebugInfo& info_;
    Allowance& allowance_;
    std::unordered_map<const void*, CType*> known_;
    std::deque<std::pair<Dwarf_Die, CType*>> unread_;
};

// frames.cpp. The result keeps the image.
[[nodiscard]] std::function<std::optional<FrameRules>(u32)> frame_reader(
    const std::shared_ptr<Image>& image);

// What the rest of the file says.
struct Linkage {
    std::unordered_map<std::string_view, u32> exported;  // with all 32 bits
    std::vector<u32> statements;                         // where each begins, sorted
};

// program.cpp. Null if there is no C in it.
[[nodiscard]] std::shared_ptr<DebugInfo> read_program(std::span<Dwarf_Die> units,
                                                      const Linkage& linkage, Allowance& allowance);

}  // namespace scarab::dwarf
