#include "vector_file.hpp"

#include <zlib.h>

#include <memory>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace scarab::z80 {

namespace {

using nlohmann::json;

std::string read_text(const std::filesystem::path& path) {
    const std::unique_ptr<gzFile_s, int (*)(gzFile)> file{gzopen(path.c_str(), "rb"), gzclose};
    std::string text;
    std::array<char, 0x10000> block{};
    int size = 0;
    while ((size = gzread(file.get(), block.data(), block.size())) > 0) {
        text.append(block.data(), size);
    }
    if (size < 0) {
        throw std::runtime_error{path.string() + ": cannot be read"};
    }
    return text;
}

VectorSnapshot to_snapshot(const json& object) {
    const auto byte = [&](const char* name) { return object.at(name).get<u8>(); };
    const auto word = [&](const char* name) { return object.at(name).get<u16>(); };
    const auto pair = [&](const char* high, const char* low) {
        return static_cast<u16>(byte(high) << 8 | byte(low));
    };
    const State cpu{
        .pc = word("pc"),
        .sp = word("sp"),
        .a = byte("a"),
        .f = byte("f"),
        .bc = pair("b", "c"),
        .de = pair("d", "e"),
        .hl = pair("h", "l"),
        .ix = word("ix"),
        .iy = word("iy"),
        .alternate_af = word("af_"),
        .alternate_bc = word("bc_"),
        .alternate_de = word("de_"),
        .alternate_hl = word("hl_"),
        .i = byte("i"),
        .r = byte("r"),
        .wz = word("wz"),
        .q = byte("q"),
        .interrupt_mode = byte("im"),
        .iff1 = byte("iff1") != 0,
        .iff2 = byte("iff2") != 0,
        .after_ei = byte("ei") != 0,
        .after_ld_a_ir = byte("p") != 0,
    };
    return {cpu, object.at("ram")};
}

// An entry is address, data and pins for one T-state. The set shows a strobe in the second T-state
// of a memory cycle and the third of a port cycle, and data that is read one T-state later.
BusLog to_bus_log(const json& t_states) {
    BusLog log;
    for (std::size_t t = 0; t < t_states.size(); ++t) {
        const auto& pins = t_states[t].at(2).get_ref<const std::string&>();
        const auto add = [&](Access access, Ticks strobe_delay, std::size_t data_delay) {
            log.push_back({static_cast<Ticks>(t) - strobe_delay, access, t_states[t].at(0),
                           t_states.at(t + data_delay).at(1)});
        };
        if (pins == "r-m-") {
            add(Access::Read, 1, 1);
        } else if (pins == "-wm-") {
            add(Access::Write, 1, 0);
        } else if (pins == "r--i") {
            add(Access::In, 2, 1);
        } else if (pins == "-w-i") {
            add(Access::Out, 2, 0);
        }
    }
    return log;
}

}  // namespace

std::vector<VectorCase> read_vector_file(const std::filesystem::path& path) {
    std::vector<VectorCase> cases;
    for (const json& object : json::parse(read_text(path))) {
        const json& t_states = object.at("cycles");
        cases.push_back({object.at("name"), to_snapshot(object.at("initial")),
                         to_snapshot(object.at("final")), to_bus_log(t_states)});
        cases.back().after.cpu.clock = static_cast<Ticks>(t_states.size()) * ticks_per_z80_cycle;
    }
    return cases;
}

}  // namespace scarab::z80
