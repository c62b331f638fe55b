#include "base/files.hpp"

#include "base/text.hpp"
#include "support/catch.hpp"
#include "support/programs.hpp"

namespace scarab {
namespace {

namespace fs = std::filesystem;

TEST_CASE("A file keeps its old content until the new one is committed") {
    const test::ScratchFolder folder;
    test::write_text(folder / "save", "old");
    {
        auto abandoned = OutputFile::create(folder / "save");
        abandoned->write(bytes_of("new"));
    }
    CHECK(text_of(test::read_bytes(folder / "save")) == "old");
    CHECK(std::distance(fs::directory_iterator{folder.path()}, {}) == 1);
}

TEST_CASE("A write clears abandoned drafts away, and leaves those that are being written") {
    const test::ScratchFolder folder;
    auto slow = OutputFile::create(folder / "slow");
    slow->write(bytes_of("slow"));
    test::write_text(folder / "scarab-draft-5.part", "abandoned");
    test::write_text(folder / std::string(255, 'x'), "quick");
    REQUIRE(slow->commit());
    CHECK(text_of(test::read_bytes(folder / "slow")) == "slow");
    CHECK(std::distance(fs::directory_iterator{folder.path()}, {}) == 2);
}

TEST_CASE("An excerpt ends with a whole letter") {
    const std::string start(23, 'x');
    CHECK(quoted_excerpt(start + "\xC3\xA9") == '"' + start + "...\"");
}

TEST_CASE("Writing through a link changes the file behind it") {
    const test::ScratchFolder folder;
    test::write_text(folder / "save", "old");
    fs::create_symlink("save", folder / "link");
    test::write_text(folder / "link", "new");
    CHECK(text_of(test::read_bytes(folder / "save")) == "new");
}

TEST_CASE("A private file stays private when it is replaced") {
    const test::ScratchFolder folder;
    const fs::perms owner_only = fs::perms::owner_read | fs::perms::owner_write;
    test::write_text(folder / "save", "old");
    fs::permissions(folder / "save", owner_only);
    test::write_text(folder / "save", "new");
    CHECK(fs::status(folder / "save").permissions() == owner_only);
}

TEST_CASE("A file error names the file and the cause") {
    const test::ScratchFolder folder;
    const std::string path = (folder / "a").string();
    CHECK(read_file(path, 1024).error().message == path + ": No such file or directory");
    CHECK(write_file(path + "/b", {}).error().message ==
          path + "/b: cannot write: No such file or directory");
    CHECK(write_file("/dev/full", bytes_of("x")).error().message ==
          "/dev/full: cannot write: No space left on device");
    test::write_text(path, std::string(1025, 'x'));
    CHECK(read_file(path, 1024).error().message == path + ": larger than the limit of 1 KB");
}

TEST_CASE("A text file reads the same however it was saved") {
    const test::ScratchFolder folder;
    for (const std::string_view saved : {"a\n\nb\n", "a\r\n\r\nb", "a\r\rb\r",
                                         "\xEF\xBB\xBF"
                                         "a\n\nb\r\n\x1A"}) {
        test::write_text(folder / "text", saved);
        const std::string text = *read_text_file(folder / "text", 1024);
        std::vector<std::string_view> lines;
        for (LineReader reader{text}; const auto line = reader.next();) {
            lines.push_back(*line);
        }
        CHECK(lines == std::vector<std::string_view>{"a", "", "b"});
    }
}

TEST_CASE("Printable text cannot steer a terminal") {
    CHECK(printable("\x1B[2J\a\xC2\x9B caf\xC3\xA9") == "?[2J?? caf\xC3\xA9");
}

}  // namespace
}  // namespace scarab
