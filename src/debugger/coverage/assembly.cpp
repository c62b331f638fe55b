// A range of the 68000's memory as source text.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "debugger/coverage/exact_text.hpp"
#include "debugger/coverage/exports.hpp"
#include "debugger/coverage/guidance.hpp"
#include "debugger/coverage/rom_marks.hpp"
#include "debugger/places.hpp"

namespace scarab::debugger::coverage {

namespace {

constexpr std::string_view first_label = "range_start";

// An address in an instruction's operands.
struct Mention {
    enum class Kind : u8 { Absolute, Relative, Immediate };

    std::size_t at = 0;
    std::size_t size = 0;
    u32 value = 0;
    Kind kind = Kind::Absolute;
};

std::vector<Mention> mentions_in(const Disassembly& instruction) {
    std::vector<Mention> found;
    const std::string_view text = instruction.operands;
    for (std::size_t at = 0; (at = text.find('$', at)) != text.npos; ++at) {
        const std::size_t end =
            std::min(text.find_first_not_of("0123456789ABCDEF", at + 1), text.size());
        const u32 value = whole_number<u32>(text.substr(at + 1, end - at - 1), 16).value_or(0);
        const char before = at > 0 ? text[at - 1] : ',';
        // Compilers push small constants with PEA.
        if (before == '(' && (instruction.mnemonic != "pea" || instruction.size != 4)) {
            found.push_back({at, end - at, value, Mention::Kind::Absolute});
        } else if (before == ',' && (end == text.size() || text.substr(end).starts_with("(pc"))) {
            found.push_back({at, end - at, value, Mention::Kind::Relative});
        } else if (before == '#' && instruction.mnemonic == "movea.l") {
            found.push_back({at, end - at, value, Mention::Kind::Immediate});
        }
    }
    return found;
}

// The assemblers forgive letter case, and GNU's knows the registers of every later chip.
bool may_be_register(std::string_view lower) {
    constexpr std::array longer{
        "acc0",    "acc1",    "acc2",    "acc3",   "accext01", "accext23", "acr0",     "acr1",
        "acr2",    "acr3",    "acusr",   "asid",   "buscr",    "caar",     "cacr",     "control",
        "cop0",    "dacr0",   "dacr1",   "dfcr",   "dtt0",     "dtt1",     "edrambar", "flashbar",
        "fpcr",    "fpiar",   "fpsr",    "iacr0",  "iacr1",    "iaddr",    "itt0",     "itt1",
        "macsr",   "mask",    "mbar",    "mbar0",  "mbar1",    "mbar2",    "mmubar",   "mmusr",
        "mpcr",    "narg",    "pcsr",    "rambar", "rambar0",  "rambar1",  "rgpiobar", "rombar",
        "rombar0", "rombar1", "secmbar", "sfcr",   "status"};
    constexpr std::size_t longest_usual = 3;
    return lower.size() <= longest_usual || (lower.size() == 4 && is_decimal_digit(lower[3])) ||
           std::ranges::count(longer, lower) != 0;
}

class AssemblyWriter {
public:
    AssemblyWriter(const Session& session, u32 start, u32 length)
        : session_{session},
          inspector_{session.inspector()},
          start_{start},
          bytes_{inspector_.peek_range({Space::M68k, start}, length)},
          is_code_(length) {}

    std::string write(bool untouched_is_code) && {
        find_code(untouched_is_code);
        name_places();
        write_head();
        for (u32 address = start_; address < end();) {
            if (const auto name = names_.find(address); name != names_.end()) {
                text_ += fmt::format("\n{}:\n", name->second.text);
            }
            const auto code = code_.find(address);
            address += code != code_.end() ? write_instruction(code->second) : write_data(address);
        }
        return std::move(text_);
    }

private:
    struct Name {
        std::string text;
        bool is_relative = false;
    };

    [[nodiscard]] u32 end() const { return start_ + static_cast<u32>(bytes_.size()); }
    [[nodiscard]] bool holds(u32 address) const { return address >= start_ && address < end(); }
    [[nodiscard]] std::span<const u8> from(u32 address) const {
        return std::span{bytes_}.subspan(address - start_);
    }
    [[nodiscard]] u8 marks_at(u32 address) const {
        return marks_of_word(inspector_, address & ~1U);
    }
    // Whether a label can stand there.
    [[nodiscard]] bool starts_line(u32 address) const {
        return holds(address) && (!is_code_[address - start_] || code_.contains(address));
    }

    // Null where it would not fit among the code and the data that are known.
    const Disassembly* add_instruction(u32 address) {
        if (!holds(address) || address % 2 != 0) {
            return nullptr;
        }
        Disassembly instruction = disassemble_bytes(from(address), address);
        const bool ran = (marks_at(address) & rom_mark::start) != 0;
        bool fits = instruction.valid && instruction.size <= end() - address;
        for (u32 at = address; fits && at < address + instruction.size; at += 2) {
            fits = !is_code_[at - start_] && (ran || (marks_at(at) & rom_mark::used) == 0);
        }
        if (!fits) {
            return nullptr;
        }
        std::fill_n(is_code_.begin() + (address - start_), instruction.size, true);
        return &code_.emplace(address, std::move(instruction)).first->second;
    }

    void find_code(bool untouched_is_code) {
        std::vector<const Disassembly*> unfollowed;
        const auto add = [&](u32 address) {
            if (const Disassembly* const instruction = add_instruction(address)) {
                unfollowed.push_back(instruction);
            }
        };
        for (u32 address = start_; address < end(); address += 2) {
            if ((marks_at(address) & rom_mark::start) != 0) {
                add(address);
            }
        }
        while (!unfollowed.empty()) {
            const Disassembly& instruction = *unfollowed.back();
            unfollowed.pop_back();
            if (instruction.flow == Flow::Next || instruction.flow == Flow::Call ||
                instruction.conditional) {
                add(instruction.address + instruction.size);
            }
            if (instruction.target) {
                add(*instruction.target);
            }
        }
        for (u32 address = start_; untouched_is_code && address < end(); address += 2) {
            add_instruction(address);
        }
    }

    Name& name(u32 value, std::string wanted) {
        constexpr std::size_t longest_name = 80;
        const auto [entry, is_new] = names_.try_emplace(value);
        if (is_new) {
            wanted.resize(std::min(wanted.size(), longest_name));
            for (char& letter : wanted) {
                const bool is_letter = to_lower(letter) >= 'a' && to_lower(letter) <= 'z';
                letter = is_letter || is_decimal_digit(letter) ? letter : '_';
            }
            wanted.insert(0, is_decimal_digit(wanted[0]) ? "_" : "");
            wanted += may_be_register(to_lower(wanted)) ? "_" : "";
            while (!taken_.insert(to_lower(wanted)).second) {
                wanted += fmt::format("_{:X}", value);
            }
            entry->second.text = std::move(wanted);
        }
        return entry->second;
    }

    [[nodiscard]] std::string invented_name(u32 address) const {
        const char* const kind = (marks_at(address) & rom_mark::entry) != 0   ? "sub"
                                 : holds(address) && !code_.contains(address) ? "data"
                                                                              : "loc";
        return fmt::format("{}_{:06X}", kind, address);
    }

    void name_places() {
        for (u32 address = start_; address < end(); ++address) {
            const Label* const label =
                inspector_.symbols().at(inspector_.without_mirrors({Space::M68k, address}));
            if (label != nullptr && label->kind != SymbolKind::Constant) {
                name(address, label->name).is_relative = true;
            } else if (code_.contains(address) && (marks_at(address) & rom_mark::entry) != 0) {
                name(address, invented_name(address));
            }
        }
        for (const auto& [address, instruction] : code_) {
            for (const Mention& mention : mentions_in(instruction)) {
                const std::string known =
                    inspector_.name_at({Space::M68k, bits<23, 0>(mention.value)});
                const bool is_relative =
                    mention.kind == Mention::Kind::Relative ||
                    (mention.kind == Mention::Kind::Absolute && holds(mention.value));
                if (is_relative || !known.empty()) {
                    name(mention.value, known.empty() ? invented_name(mention.value) : known)
                        .is_relative |= is_relative;
                }
            }
        }
    }

    void write_head() {
        text_ = fmt::format(
            "; ${0:06X} to ${1:06X}, from Scarab. The GNU tools make the same bytes of it:\n"
            ";   m68k-linux-gnu-as --mri -m68000 -o range.o FILE\n"
            ";   m68k-linux-gnu-objcopy --set-section-alignment .text=2 range.o\n"
            ";   m68k-linux-gnu-ld -Ttext=0x{0:X} -e 0 --oformat binary -o range.bin range.o\n"
            "; Other assemblers need \"org ${0:X}\" here.\n\n{2}:\n",
            start_, end() - 1, first_label);
        for (const auto& [value, name] : names_) {
            if (starts_line(value)) {
                continue;
            }
            text_ += name.is_relative
                         ? fmt::format("{} equ {}{}${:X}\n", name.text, first_label,
                                       value < start_ ? '-' : '+',
                                       value < start_ ? start_ - value : value - start_)
                         : fmt::format("{} equ ${:X}\n", name.text, value);
        }
        text_ += '\n';
    }

    void write_line(std::string_view mnemonic, std::string_view operands, std::string remark,
                    u32 address) {
        if (const std::string comment = session_.comment_at({Space::M68k, address});
            !comment.empty()) {
            remark += (remark.empty() ? "" : "; ") + printable(comment);
        }
        text_ += fmt::format("        {:<8}{:<36} ; {:06X}{}{}\n", mnemonic, operands, address,
                             remark.empty() ? "" : " ", remark);
    }

    u32 write_instruction(const Disassembly& instruction) {
        constexpr u32 farthest_reach = 0x10000;
        const u32 address = instruction.address;
        const std::span<const u8> bytes = from(address).first(instruction.size);
        bool is_exact = assembles_back(instruction, bytes);
        std::string operands = instruction.operands;
        std::vector<Mention> mentions = mentions_in(instruction);
        std::ranges::reverse(mentions);  // so that a name moves none that is still to come
        for (const Mention& mention : mentions) {
            if (const auto name = names_.find(mention.value); name != names_.end()) {
                operands.replace(mention.at, mention.size, name->second.text);
            }
            // Assemblers refuse some places inside the instruction, and do not wrap round.
            const u32 distance = mention.value - address;
            is_exact &= mention.kind != Mention::Kind::Relative ||
                        (distance + farthest_reach < 2 * farthest_reach &&
                         (distance == 0 || distance >= instruction.size));
        }
        const bool ran = (marks_at(address) & rom_mark::start) != 0;
        if (is_exact) {
            write_line(instruction.mnemonic, operands, ran ? "" : "never ran", address);
        } else {
            write_line("dc.w", numbers(bytes, 2),
                       instruction.mnemonic + ' ' + operands + (ran ? "" : "; never ran"), address);
        }
        return instruction.size;
    }

    static std::string numbers(std::span<const u8> bytes, std::size_t size) {
        std::string text;
        for (std::size_t at = 0; at < bytes.size(); ++at) {
            text += fmt::format("{}{:02X}", at % size != 0 ? "" : at == 0 ? "$" : ",$", bytes[at]);
        }
        return text;
    }

    u32 write_data(u32 address) {
        constexpr u32 bytes_in_line = 16;
        const auto next_name = names_.upper_bound(address);
        const auto next_code = code_.upper_bound(address);
        const u32 limit = std::min({end(), next_name != names_.end() ? next_name->first : end(),
                                    next_code != code_.end() ? next_code->first : end()});
        const bool is_used = (marks_at(address) & rom_mark::used) != 0;
        const auto length_while = [&](u32 most, auto wanted) {
            u32 length = 1;
            while (length < most && wanted(from(address)[length]) &&
                   ((marks_at(address + length) & rom_mark::used) != 0) == is_used) {
                ++length;
            }
            return length;
        };
        const u8 first = from(address)[0];
        const std::string remark = is_used ? "" : "never touched";
        u32 length = length_while(limit - address, [&](u8 byte) { return byte == first; });
        if (length >= 2 * bytes_in_line) {
            write_line("dcb.b", fmt::format("{},${:02X}", length, first), remark, address);
        } else {
            length =
                length_while(std::min(limit - address, bytes_in_line), [](u8) { return true; });
            const bool in_words = (address | length) % 2 == 0;
            write_line(in_words ? "dc.w" : "dc.b",
                       numbers(from(address).first(length), in_words ? 2 : 1), remark, address);
        }
        return length;
    }

    const Session& session_;
    Inspector inspector_;
    u32 start_;
    Bytes bytes_;
    std::vector<bool> is_code_;
    std::map<u32, Disassembly> code_;
    std::map<u32, Name> names_;  // by all 32 bits
    std::set<std::string> taken_{std::string{first_label}};
    std::string text_;
};

}  // namespace

Result<std::string> assembly_of(const Session& session, Location start, u32 length,
                                bool untouched_is_code) {
    if (start.space != Space::M68k || start.address % 2 != 0) {
        return Error{fmt::format("assembly starts at an even address of the 68000's, not at {}",
                                 address_text(start))};
    }
    if (length == 0 || length > longest_assembly) {
        return Error{fmt::format("assembly is made of 1 to {} bytes", longest_assembly)};
    }
    if (auto inside = check_range(session.inspector().machine(), start, length); !inside) {
        return inside.error();
    }
    return AssemblyWriter{session, start.address, length}.write(untouched_is_code);
}

}  // namespace scarab::debugger::coverage
