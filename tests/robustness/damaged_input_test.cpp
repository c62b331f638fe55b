#include <fmt/core.h>

#include <cstdlib>
#include <random>

#include "fuzz/reader.hpp"
#include "robustness/samples.hpp"
#include "support/catch.hpp"
#include "support/programs.hpp"

namespace scarab::robustness {

namespace {

// A few changed bytes, cuts and repeats, or a piece of another sample.
Bytes damaged(const std::vector<Bytes>& samples, std::mt19937& random) {
    constexpr std::string_view edges{"\0\xFF\x7F\x80\n\x1B\"(-9F", 11};
    Bytes bytes = samples[random() % samples.size()];
    for (u32 count = 1 + random() % 4; count > 0 && !bytes.empty(); --count) {
        const auto at = bytes.begin() + random() % bytes.size();
        const auto length = std::min<std::ptrdiff_t>(1 + random() % 16, bytes.end() - at);
        const Bytes& other = samples[random() % samples.size()];
        const auto from = other.begin() + random() % other.size();
        switch (random() % 6) {
            case 0: *at = random(); break;
            case 1: *at ^= 1 << random() % 8; break;
            case 2: *at = edges[random() % edges.size()]; break;
            case 3: std::fill_n(at, length, *at); break;
            case 4: bytes.erase(at, at + length); break;
            default: bytes.insert(at, from, from + std::min(length, other.end() - from)); break;
        }
    }
    return bytes;
}

void check_reader(std::string_view name, u32 trials) {
    const test::ScratchFolder folder;
    if (!furnish_workshop(folder)) {
        return;
    }
    const Reader& reader = *std::ranges::find(readers, name, &Reader::name);
    const std::vector<Bytes> samples = samples_for(name, folder);
    Workshop workshop{folder.path()};
    for (const Bytes& sample : samples) {
        INFO("the sample " << quoted_excerpt(text_of(sample)));
        CHECK(reader.read(workshop, sample));
    }
    for (const auto& find : fixtures_in(fmt::format("finds/{}", name))) {
        INFO(find);
        CHECK_NOTHROW(reader.read(workshop, test::read_bytes(find)));
    }
    for (u32 seed = 0; seed < trial_count(trials); ++seed) {
        INFO("seed " << seed);
        std::mt19937 random{seed};
        REQUIRE_NOTHROW(reader.read(workshop, damaged(samples, random)));
    }
}

}  // namespace

TEST_CASE("Damaged symbol files are read or refused") {
    check_reader("symbols", 500);
}

TEST_CASE("Damaged ELF files are read or refused") {
    check_reader("elf", 200);
}

TEST_CASE("Damaged demos are read or refused") {
    check_reader("demos", 1000);
}

TEST_CASE("Damaged states are run or refused") {
    check_reader("states", 100);
}

TEST_CASE("A state with a clock or a count at either end of its range is run or refused") {
    const test::ScratchFolder folder;
    if (!furnish_workshop(folder)) {
        return;
    }
    Workshop workshop{folder.path()};
    std::size_t refused = 0;
    const std::vector<Bytes> inputs = extreme_state_changes(workshop);
    for (const Bytes& input : inputs) {
        CAPTURE(load_be16(input.data()), input[4]);
        REQUIRE_NOTHROW(refused += read_states(workshop, input) ? 0 : 1);
    }
    CHECK(refused > inputs.size() / 4);
}

TEST_CASE("Damaged patches are applied or refused") {
    check_reader("patches", 1000);
}

TEST_CASE("Damaged packed blocks are unpacked or refused") {
    check_reader("packed", 500);
}

TEST_CASE("Damaged ROM files, cheats and logs are read or refused") {
    check_reader("game-files", 500);
}

TEST_CASE("Damaged expressions are evaluated or refused") {
    check_reader("expressions", 2000);
}

TEST_CASE("Damaged projects are read or refused") {
    check_reader("projects", 1000);
}

TEST_CASE("Damaged settings and lists of cheats are read or set aside") {
    check_reader("settings", 300);
}

TEST_CASE("Damaged data lines, source files, patterns and options are read or refused") {
    check_reader("small-texts", 500);
}

TEST_CASE("Damaged commands are obeyed or refused") {
    check_reader("commands", 50);
}

TEST_CASE("Damaged packets of GDB's are answered or refused") {
    check_reader("gdb", 50);
}

TEST_CASE("Damaged requests of an editor's are answered or refused") {
    check_reader("dap", 50);
}

// For scripts/fuzz: a workshop, with a folder of samples in it for each reader.
TEST_CASE("The fuzzer's folder is furnished", "[.][furnish]") {
    const char* chosen = std::getenv("SCARAB_FUZZ_FOLDER");
    const test::ScratchFolder folder;
    REQUIRE((chosen != nullptr && furnish_workshop(folder)));
    for (const Reader& reader : readers) {
        int number = 0;
        for (const Bytes& sample : samples_for(reader.name, folder)) {
            const auto file = folder / fmt::format("corpus/{}/sample-{}", reader.name, ++number);
            std::filesystem::create_directories(file.parent_path());
            REQUIRE(write_file(file, sample));
        }
    }
    using std::filesystem::copy_options;
    std::filesystem::copy(folder.path(), chosen,
                          copy_options::recursive | copy_options::overwrite_existing);
}

}  // namespace scarab::robustness
