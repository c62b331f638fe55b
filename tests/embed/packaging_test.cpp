#include <fmt/core.h>

#include <regex>

#include "promises/links.hpp"
#include "sample/sample_cartridge.hpp"
#include "support/catch.hpp"
#include "support/programs.hpp"

namespace scarab::test {
namespace {

// In the command, `cmake` is the one that made this build, with the same compiler and generator.
std::string output_of(const ScratchFolder& folder, const std::string& command) {
    const Outcome outcome = run_command(
        folder.path(), "export HOME=$PWD XDG_CONFIG_HOME= XDG_DATA_HOME= CXX='" SCARAB_COMPILER
                       "' CXXFLAGS='" SCARAB_COMPILER_FLAGS "' CMAKE_GENERATOR='" SCARAB_GENERATOR
                       "'; unset CMAKE_BUILD_TYPE; cmake() { '" SCARAB_CMAKE "' \"$@\"; }; " +
                           command);
    INFO(command << '\n' << outcome.output << outcome.errors);
    REQUIRE(outcome.status == 0);
    return outcome.output;
}

TEST_CASE("An installed tree works wherever it is moved") {
    if (SCARAB_INSTALLS == 0 || sample_rom().empty()) {
        return skip("it needs SCARAB_INSTALL and the sample cartridge");
    }
    const ScratchFolder folder;
    output_of(folder, "cmake --install '" SCARAB_BUILD_FOLDER "' --prefix first && mv first usr");
    const std::string docs = "usr/share/doc/scarab";

    for (const char* file :
         {"applications/scarab.desktop", "icons/hicolor/scalable/apps/scarab.svg",
          "man/man1/scarab.1", "bash-completion/completions/scarab.bash",
          "fish/vendor_completions.d/scarab.fish", "doc/scarab/docs/images/debugger.png"}) {
        CHECK_FALSE(read_bytes(folder / "usr/share" / file).empty());
    }
    check_links_in(folder / docs);
    CHECK(output_of(folder, "find usr/include -type f") == "usr/include/scarab/scarab.hpp\n");

    // The sample is in the program, and the cartridges find their source beside them.
    CHECK(output_of(folder,
                    "usr/bin/scarab debug --sample -x 'frame 60' -x 'press start' -x 'frame 60' "
                    "-x 'assert [game_mode].w == 1' && echo played")
              .ends_with("played\n"));
    CHECK(output_of(folder, "usr/bin/scarab debug " + docs + "/roms/tomb.bin -x 'list enter_tomb'")
              .find("enter_tomb:") != std::string::npos);
    const Bytes symbols = read_bytes(folder / docs / "roms/tomb.elf");
    CHECK(text_of(symbols).find(project_path("roms").string()) == std::string::npos);
    CHECK(text_of(symbols).find(SCARAB_BUILD_FOLDER) == std::string::npos);

    output_of(folder, "cmake -S " + docs +
                          "/examples/embed -B example -DCMAKE_PREFIX_PATH=$PWD/usr"
                          " && cmake --build example");
    write_text(folder / "input.txt", "120 S\n121 -\n");
    const std::string hash =
        output_of(folder, "usr/bin/scarab run " + docs +
                              "/roms/sample.bin --demo input.txt --frames 300 --hashes - |"
                              " sed -n '$s/.* 0*//p'");
    CHECK(output_of(folder, "example/embed " + docs + "/roms/sample.bin last.png")
              .find(fmt::format("picture {},", hash.substr(0, hash.size() - 1))) !=
          std::string::npos);
}

TEST_CASE("Inside another project it looks for nothing of the program's and imposes nothing") {
    const ScratchFolder folder;
    write_text(folder / "CMakeLists.txt",
               fmt::format("cmake_minimum_required(VERSION 3.22)\n"
                           "project(Parent CXX)\n"
                           "enable_testing()\n"
                           "add_subdirectory(\"{}\" scarab)\n"
                           "add_executable(parent parent.cpp)\n"
                           "target_link_libraries(parent Scarab::Scarab)\n"
                           "set_target_properties(parent PROPERTIES EXPORT_COMPILE_COMMANDS ON)\n",
                           project_path(".").string()));
    write_text(folder / "parent.cpp", "int main() {}\n");
    output_of(folder, "CXXFLAGS= cmake -S . -B build && cmake --install build --prefix usr");

    CHECK(output_of(folder,
                    "grep -Ei '^\\w*(sdl|window|imgui|cli11|catch|lua|m68k|z80|retro|libdw)'"
                    " build/CMakeCache.txt; true")
              .empty());
    CHECK(output_of(folder, "grep ^CMAKE_BUILD_TYPE: build/CMakeCache.txt").ends_with("=\n"));
    CHECK(output_of(folder, "find . -name usr -o -name 'CPack*' -o -name tests").empty());
    const std::string commands =
        output_of(folder, "grep '\"command\"' build/compile_commands.json");
    INFO(commands);
    CHECK(std::regex_match(
        commands,
        std::regex{R"([^-]*\S* +-I.*/src/embed/include\S* +(-std=\S+20 )?-o .*parent.*\n)"}));
    CHECK(commands.find("-I") == commands.rfind(" -I") + 1);
}

}  // namespace
}  // namespace scarab::test
