#include "formats/checksum.hpp"

#include <random>

#include "support/catch.hpp"

namespace scarab {
namespace {

TEST_CASE("A repeated CRC follows each change of its memory") {
    std::mt19937 random{8};
    RepeatedCrc32 repeated;
    std::vector<u8> memory;
    for (const std::size_t size : {8192U, 5U, 7000U, 6200U}) {
        memory.resize(size);
        for (int round = 0; round < 50; ++round) {
            const u32 so_far = random();
            REQUIRE(repeated.of(memory, so_far) == crc32_of(memory, so_far));
            memory[random() % size] = static_cast<u8>(random());
        }
    }
}

}  // namespace
}  // namespace scarab
