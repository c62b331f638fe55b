// Ten times the input costs each reader about ten times the time and memory.
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <functional>
#include <random>

#include "formats/archive.hpp"
#include "formats/cheat.hpp"
#include "formats/demos/codecs.hpp"
#include "formats/demos/conversion.hpp"
#include "formats/demos/data_lines.hpp"
#include "formats/field_file.hpp"
#include "formats/little_endian.hpp"
#include "formats/packed/scan.hpp"
#include "formats/patch_writer.hpp"
#include "formats/rom_file.hpp"
#include "formats/rom_patch.hpp"
#include "formats/symbols/symbol_file.hpp"
#include "support/catch.hpp"
#include "support/programs.hpp"
#include "support/rom_image.hpp"

namespace scarab {
namespace {

using GrowingInput = std::function<std::string(u32 count)>;
using InputReader = std::function<bool(std::span<const u8>)>;

struct ReadingCost {
    double milliseconds;  // of the processor
    double megabytes;     // of pages written to
};

// In a process of its own, so that no memory is left over from an earlier reading.
ReadingCost cost_of_reading(const std::string& input, const InputReader& read) {
    const pid_t child = fork();
    if (child == 0) {
        _exit(read(bytes_of(input)) ? 0 : 1);
    }
    int status = 0;
    rusage used{};
    REQUIRE(wait4(child, &status, 0, &used) == child);
    CHECK(status == 0);
    const auto milliseconds = [](timeval time) {
        return 1e3 * static_cast<double>(time.tv_sec) + 1e-3 * static_cast<double>(time.tv_usec);
    };
    return {milliseconds(used.ru_utime) + milliseconds(used.ru_stime),
            static_cast<double>(used.ru_minflt * sysconf(_SC_PAGESIZE)) / (1 << 20)};
}

// Sorting and caches make a little more than ten of it; a square would make a hundred.
void check_growth(const std::string& what, const GrowingInput& input, const InputReader& read) {
    INFO(what);
    const ReadingCost small = cost_of_reading(input(10'000), read);
    const ReadingCost large = cost_of_reading(input(100'000), read);
    const double time = large.milliseconds / small.milliseconds;
    const double memory = large.megabytes / small.megabytes;
    fmt::print("{:40} {:5.0f} ms, x {:4.1f} {:5.0f} MB, x {:4.1f}\n", what, large.milliseconds,
               time, large.megabytes, memory);
    CHECK(memory < 25);
}

std::string repeated(u32 count, const std::function<std::string(u32 index)>& piece) {
    std::string text;
    for (u32 index = 0; index < count; ++index) {
        text += piece(index);
    }
    return text;
}

struct SymbolSpelling {
    const char* format;
    const char* head;  // {0} is a source file's or a section's name
    const char* line;  // {0} is the address, {1} the name and {2} the line's number
    const char* foot = "";
};

constexpr std::array symbol_spellings{
    SymbolSpelling{"SNASM68K map", "SNASM68K version 2.1D\n",
                   "{0:10x}               {1:24} 1 {2:6} GAME.68K\n", " Filename Table\n"},
    SymbolSpelling{"SNASM68K listing", "SNASM68K, version 2.1D\n | \tsection {0}\n",
                   "{0:08x} : 4e75 | {1}\trts\n"},
    SymbolSpelling{"ASM68K listing", "00000000                            \tsection {0}\n",
                   "{0:08X} 4E75                       {1}\trts\n"},
    SymbolSpelling{"PSYLINK map", "Start Stop\nNames in address order\n", " {0:08X}  {1}\n"},
    SymbolSpelling{"AS listing", " AS V1.42 - Source File {0} - Page 1\n",
                   "{2:8}/{0:8X} : 4E75                {1}\trts\n",
                   "Symbol Table\n Start : 200 C |\n1 symbol\n"},
    SymbolSpelling{"AS listing", " AS V1.42\nSymbol Table\n", " {1} : {0:X} C |", "\n1 symbol\n"},
    SymbolSpelling{"AS map", "Segment CODE\nFile {0}\n", "{2}:{0:08X}\n",
                   "Symbols in Segment CODE\n"},
    SymbolSpelling{"AS map", "Symbols in Segment CODE\n", "{1} Int {0:X} -1 1 0\n"},
    SymbolSpelling{"vasm listing", "Source: \"{0}\"\n", "00:{0:08X} 4E75\t{2:6}: .{1}\trts\n",
                   "Symbols by name:\nSymbols by value:\n"},
    SymbolSpelling{"ld map", "Linker script and memory map\n", "  0x{0:08x}  {1}\n", "OUTPUT(a)\n"},
    SymbolSpelling{"nm list", "", "{0:08x} T {1}\n"},
    SymbolSpelling{"plain list", "", "{0:X}: {1}\n"},
};

enum class SymbolShape : u8 { Shuffled, OneAddress, OneName, LongLines };
constexpr std::array<std::string_view, 4> symbol_shape_names{"shuffled", "one address", "one name",
                                                             "long lines"};

std::string symbol_lines(SymbolShape shape, u32 count,
                         const std::function<std::string(u32, const std::string&, u32)>& line) {
    return repeated(count, [&](u32 index) {
        const u32 address =
            0x200 + (shape == SymbolShape::OneAddress ? 0 : index * 7919 % count * 2);
        const std::string name =
            shape == SymbolShape::LongLines && index == count / 2
                ? std::string(std::size_t{10} * count, 'x')
                : fmt::format("Routine_Number_{}", shape == SymbolShape::OneName ? 0 : index);
        return line(address, name, index + 1);
    });
}

std::string symbol_text(const SymbolSpelling& spelling, SymbolShape shape, u32 count) {
    const std::string source(shape == SymbolShape::LongLines ? 10 * count : 4, 's');
    return fmt::format(fmt::runtime(spelling.head), source) +
           symbol_lines(shape, count,
                        [&](u32 address, const std::string& name, u32 number) {
                            return fmt::format(fmt::runtime(spelling.line), address, name, number);
                        }) +
           spelling.foot;
}

std::string low_first(u32 value, int size) {
    Bytes bytes;
    append_little_endian(bytes, value, size);
    return std::string{text_of(bytes)};
}

std::string mnd_file(SymbolShape shape, u32 count) {
    return "MND" + low_first(1, 4) + '\0' +
           symbol_lines(shape, count, [](u32 address, const std::string& name, u32) {
               const std::string kept = name.substr(0, 255);
               return low_first(address, 4) + '\2' + static_cast<char>(kept.size()) + kept;
           });
}

std::string coff_file(SymbolShape shape, u32 count) {
    std::string strings(4, '\0');
    const std::string table =
        symbol_lines(shape, count, [&](u32 address, const std::string& name, u32) {
            const auto offset = static_cast<u32>(strings.size());
            strings += name + '\0';
            return low_first(0, 4) + low_first(offset, 4) + low_first(address, 4) +
                   low_first(0xFFFF, 4) + low_first(0, 2);
        });
    return low_first(0x150, 4) + low_first(0, 4) + low_first(20, 4) + low_first(count, 4) +
           low_first(0, 4) + table + strings;
}

InputReader reads_symbols_as(std::string_view format) {
    return [format](std::span<const u8> bytes) {
        const auto file = parse_symbols(bytes);
        return file && file->format == format;
    };
}

TEST_CASE("The cost of reading symbols grows with their number", "[.][benchmark][growth]") {
    for (std::size_t index = 0; index < symbol_shape_names.size(); ++index) {
        const auto shape = static_cast<SymbolShape>(index);
        const auto check = [&](std::string_view format, const GrowingInput& input) {
            check_growth(fmt::format("{}, {}", format, symbol_shape_names[index]), input,
                         reads_symbols_as(format));
        };
        for (const SymbolSpelling& spelling : symbol_spellings) {
            check(spelling.format, [&](u32 count) { return symbol_text(spelling, shape, count); });
        }
        check("ASM68K symbol file", [&](u32 count) { return mnd_file(shape, count); });
        check("SNASM68K COFF file", [&](u32 count) { return coff_file(shape, count); });
    }
#ifdef SCARAB_HAS_LIBDW
    const auto elf_file = [](u32 count) {
        const test::ScratchFolder folder;
        test::write_text(folder / "game.s", repeated(count, [](u32 index) {
                             return fmt::format("routine_{}: rts\n", index);
                         }));
        test::assemble_file(folder / "game.s");
        return std::string{text_of(test::read_bytes(folder / "game.elf"))};
    };
    check_growth("ELF file", elf_file, reads_symbols_as("ELF file"));
#endif
}

std::string numbered_cheats(u32 count) {
    return repeated(count, [](u32 index) { return fmt::format("{:06X}:1234 ", 2 * index); });
}

TEST_CASE("The cost of reading demos and cheats grows with their length",
          "[.][benchmark][growth]") {
    const auto reads_demo = [](std::span<const u8> bytes) { return bool{demos::parse_any(bytes)}; };
    using enum demos::Format;
    for (const demos::Format format : {Scarab, Input, Gmv, Bk2}) {
        const auto encoded = [&](u32 count) {
            Demo demo;
            for (u32 frame = 0; frame < count; ++frame) {
                demo.pads.emplace_back(Buttons{static_cast<u16>(frame * 37 & 0xFF)});
                demo.checks.push_back(frame & Demo::check_mask);
                demo.resets.insert(frame);
            }
            return std::string{text_of(demos::encode(demo, format)->bytes)};
        };
        check_growth(fmt::format("demo, {}", demos::format_name(format)), encoded, reads_demo);
    }
    check_growth(
        "demo, one line of cheats",
        [](u32 count) { return "scarab-demo 1\n0 cheats " + numbered_cheats(count) + "\nend 1\n"; },
        reads_demo);
    check_growth(
        "demo, one line of checks",
        [](u32 count) {
            return "scarab-demo 1\n0 check " + std::string(std::size_t{30} * count, '0') +
                   "\nend 1\n";
        },
        reads_demo);
    check_growth(
        "one line of dc.b",
        [](u32 count) { return " dc.b 0" + repeated(count, [](u32) { return ",$10"; }); },
        [](std::span<const u8> bytes) { return bool{demos::parse_data_lines(text_of(bytes))}; });
    check_growth("cheats, joined", numbered_cheats, [](std::span<const u8> bytes) {
        const auto cheats = parse_cheats(text_of(bytes), " ");
        return joined(*cheats, *cheats) == *cheats;
    });
}

std::string noise_text(u32 size) {
    std::mt19937 random{1};
    return repeated(size, [&](u32) { return std::string(1, static_cast<char>(random())); });
}

TEST_CASE("The cost of reading binary files grows with their size", "[.][benchmark][growth]") {
    for (const PatchFormat format : {PatchFormat::Ips, PatchFormat::Bps}) {
        const Bytes source(4);
        check_growth(
            format == PatchFormat::Ips ? "IPS patch" : "BPS patch",
            [&](u32 count) {
                const std::string target =
                    repeated(count, [](u32) { return std::string(20, 'a') + 'b'; });
                return std::string{text_of(*make_rom_patch(source, bytes_of(target), format))};
            },
            [&](std::span<const u8> bytes) {
                return bool{apply_rom_patch(source, bytes, rom_file_limit)};
            });
    }
    check_growth(
        "zip of many files",
        [](u32 count) {
            const std::vector<ArchiveMember> members(count / 10, {"a.bin", test::RomImage{}.bytes});
            return std::string{text_of(*make_zip(members))};
        },
        [](std::span<const u8> bytes) { return bool{unpack_rom_file(bytes)}; });
    check_growth(
        "state of many fields",
        [](u32 count) {
            FieldWriter out;
            for (u32 index = 0; index < count; ++index) {
                out.put_number(fmt::format("edits[{}].reset", index), 1);
            }
            return std::string{text_of(out.file())};
        },
        [](std::span<const u8> bytes) { return bool{FieldReader::open(bytes)}; });

    const auto scans = [](std::span<const u8> bytes) {
        return packed::scan(bytes).size() < bytes.size() / 1000;
    };
    check_growth("scan of noise", noise_text, scans);
    check_growth(
        "scan of one value", [](u32 count) { return std::string(count, '\x55'); }, scans);
    check_growth(
        "scan of RNC headers that overlap",
        [](u32 count) {
            Bytes file(count);
            for (u32 at = 0; at + 18 <= count; at += 18) {
                std::ranges::copy(bytes_of("RNC\1"), &file[at]);
                store_be16(&file[at + 8], (count - at - 18) >> 16);
                store_be16(&file[at + 10], count - at - 18);
            }
            return std::string{text_of(file)};
        },
        scans);
}

}  // namespace
}  // namespace scarab
