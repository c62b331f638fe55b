#include <fmt/core.h>

#include <map>

#include "base/text.hpp"
#include "scarab_program.hpp"

namespace scarab::test {
namespace {

TEST_CASE("Every packed sample unpacks to its hash") {
    const auto folder = shared_folder("samples");
    if (!folder) {
        return;
    }
    const Workplace place;
    const Bytes list = read_bytes(*folder / "samples.tsv");
    int rows = 0;
    for (LineReader lines{text_of(list)}; auto line = lines.next();) {
        const std::string_view name = take_word(*line);
        std::string arguments = fmt::format("--format {}", take_word(*line));
        std::string hash;
        for (std::string_view word; !(word = take_word(*line)).empty();) {
            if (word.starts_with("key=") || word.starts_with("at=")) {
                arguments += fmt::format(" --{}", word);
            } else if (word.starts_with("sha256=")) {
                hash = word.substr(word.find('=') + 1);
            }
        }
        if (!hash.empty()) {
            INFO(name);
            ++rows;
            CHECK(place
                      .scarab(fmt::format("unpack '{}' {} -o - | sha256sum",
                                          (*folder / name).string(), arguments))
                      .output.starts_with(hash));
        }
    }
    CHECK(rows >= 15);
}

TEST_CASE("scarab unpack says what it found, and what it needs") {
    const auto folder = shared_folder("samples");
    if (!folder) {
        return;
    }
    const Workplace place;
    Bytes both = read_bytes(*folder / "made-font.nem");
    const Bytes keyed = read_bytes(*folder / "made-keyed.rnc1");
    both.insert(both.end(), keyed.begin(), keyed.end());
    REQUIRE(write_file(place.folder / "both", both));

    CHECK(
        place.scarab("unpack both --scan --json").output ==
        R"({"offset":0,"format":"nemesis","packed_size":840,"size":2624,"guess":true,"needs_key":false}
{"offset":840,"format":"rnc1","packed_size":3277,"size":8320,"guess":false,"needs_key":true}
)");
    for (const auto& [arguments, complaint] :
         std::map<std::string, std::string>{{"-o out", "it looks like nemesis"},
                                            {"--at 840 -o out", "packed with a key"},
                                            {"--at 0x348 --key 4321 -o out", "the key is wrong"},
                                            {"--at 9999 -o out", "there is nothing at"},
                                            {"--format nemesis -o both", "named for both"}}) {
        const Outcome outcome = place.scarab("unpack both " + arguments);
        CHECK(outcome.status == 1);
        CHECK_THAT(outcome.errors, Catch::Contains(complaint));
    }
    CHECK_FALSE(std::filesystem::exists(place.folder / "out"));
    CHECK(place.scarab("unpack both").status == 2);
    CHECK(place.scarab("unpack both --key 12345 -o out").status == 2);
    CHECK(place.scarab("unpack both --at 840 --key 1234 -o out").status == 0);
    CHECK(read_bytes(place.folder / "out").size() == 8320);
}

}  // namespace
}  // namespace scarab::test
