// Reads a VGM log as its specification says that a player must.
#pragma once

#include <stdexcept>

#include "formats/little_endian.hpp"

namespace scarab::test {

struct VgmWrite {
    static constexpr u16 psg = 0xFFFF;

    u32 sample = 0;
    u16 address = 0;  // of the FM chip, from $100 in the second bank
    u8 value = 0;

    bool operator==(const VgmWrite&) const = default;
};

struct VgmFile {
    Bytes bytes;
    std::vector<VgmWrite> writes;
    u32 samples = 0;

    explicit VgmFile(Bytes file) : bytes{std::move(file)} {
        std::size_t place = 0x34 + field(0x34);
        const auto next = [&](std::size_t size = 1) { return field((place += size) - size, size); };
        std::size_t bank = 0;
        std::size_t level = 0;
        for (u32 command = 0; (command = next()) != 0x66;) {
            if (command == 0x50) {
                writes.push_back({samples, VgmWrite::psg, static_cast<u8>(next())});
            } else if (command == 0x52 || command == 0x53) {
                const auto address = static_cast<u16>((command - 0x52) << 8 | next());
                writes.push_back({samples, address, static_cast<u8>(next())});
            } else if (command == 0x61) {
                samples += next(2);
            } else if (command == 0x67 && next(2) == 0x0066) {
                const u32 size = next(4);
                bank = place;
                place += size;
            } else if (command / 16 == 7) {
                samples += command % 16 + 1;
            } else if (command / 16 == 8) {
                writes.push_back({samples, 0x2A, bytes.at(level++)});
                samples += command % 16;
            } else if (command == 0xE0) {
                level = bank + next(4);
            } else {
                throw std::runtime_error{"a VGM command that is not expected"};
            }
        }
    }

    [[nodiscard]] u32 field(std::size_t place, std::size_t size = 4) const {
        static_cast<void>(bytes.at(place + size - 1));
        return load_little_endian(std::span{bytes}.subspan(place, size));
    }

    [[nodiscard]] Bytes values_to(u16 address) const {
        Bytes values;
        for (const VgmWrite& write : writes) {
            if (write.address == address) {
                values.push_back(write.value);
            }
        }
        return values;
    }
};

}  // namespace scarab::test
