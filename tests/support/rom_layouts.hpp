// A plain ROM as copiers wrote it.
#pragma once

#include <utility>

#include "base/files.hpp"

namespace scarab::test {

// `rom` is whole blocks of 16 KB.
inline Bytes as_smd(const Bytes& rom) {
    Bytes file(512);
    store_be16(&file[8], 0xAABB);
    for (std::size_t block = 0; block < rom.size(); block += 0x4000) {
        for (const std::size_t first : {1, 0}) {
            for (std::size_t at = first; at < 0x4000; at += 2) {
                file.push_back(rom[block + at]);
            }
        }
    }
    return file;
}

inline Bytes as_swapped(Bytes rom) {
    for (std::size_t at = 0; at < rom.size(); at += 2) {
        std::swap(rom[at], rom[at + 1]);
    }
    return rom;
}

}  // namespace scarab::test
