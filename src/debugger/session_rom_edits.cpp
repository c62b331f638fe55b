// The edits of the ROM: undoing them, and keeping them through power cycles and between sessions.
#include <fmt/core.h>

#include "debugger/digging/rom_pokes.hpp"
#include "debugger/session_parts.hpp"
#include "formats/checksum.hpp"
#include "formats/rom_patch.hpp"

namespace scarab::debugger {

namespace {

constexpr const char* how_to_apply = "The ROM edits panel or \"edits apply\" puts them in.";

std::string edited_bytes_text(const RomEdits& edits) {
    const std::size_t count = edits.bytes_changed();
    return fmt::format("{} {}", count, count == 1 ? "byte" : "bytes");
}

Result<> take_edits_from(GuardedFile& file, std::span<const u8> rom, RomEdits& edits) {
    if (auto read = file.read(); !read || !file.contents()) {
        return read;
    }
    const auto image = apply_rom_patch(rom, *file.contents(), edits.edited().size());
    if (!image) {
        return file_error(file.path(), image.error().message);
    }
    edits.take(pieces_of(differing_runs(edits.edited(), *image), *image));
    return {};
}

}  // namespace

const RomEdits& Session::rom_edits() const {
    return parts_->rom_edits;
}

Result<> Session::undo_rom_edit() {
    const RomEdits::Step* const step = parts_->rom_edits.next_undo();
    auto made = step != nullptr ? parts_->poke_rom(*step, &RomEdits::Piece::before)
                                : Error{"there is no edit of the ROM to undo"};
    if (made) {
        parts_->rom_edits.undo();
    }
    return made;
}

Result<> Session::redo_rom_edit() {
    const RomEdits::Step* const step = parts_->rom_edits.next_redo();
    auto made = step != nullptr ? parts_->poke_rom(*step, &RomEdits::Piece::after)
                                : Error{"there is no edit of the ROM to redo"};
    if (made) {
        parts_->rom_edits.redo();
    }
    return made;
}

Result<> Session::Parts::poke_rom(const RomEdits::Step& step, Bytes RomEdits::Piece::*side) {
    auto pokes = pokes_for(player->machine(), step, side);
    if (!pokes) {
        return pokes.error();
    }
    if (player->playhead().edits_in_run() + pokes->size() > most_edits_in_a_run) {
        return Error{fmt::format("a frame takes up to {} edits", most_edits_in_a_run)};
    }
    for (Poke& poke : *pokes) {
        static_cast<void>(edit(std::move(poke)));
    }
    return {};
}

Result<> Session::Parts::write(const Poke& poke) {
    auto made = edit(poke);
    if (made) {
        rom_edits.take(pieces_of(player->machine(), poke));
    }
    return made;
}

// A build has its own, so that edits never land in other code.
void Session::Parts::open_rom_edits() {
    rom_edits = {rom(), player->machine().rom().layout().rom_size};
    rom_edits_file.reset();
    rom_edits_stored = rom_edits.revision();
    if (!project || options.scripted) {
        return;
    }
    const auto edits_beside = [&](std::filesystem::path project_file) {
        return project_file.replace_extension(fmt::format("{:08x}.bps", crc32_of(rom())));
    };
    const std::filesystem::path path = edits_beside(project->path());
    // A copy of a ROM may have been made to have one without edits.
    if (std::error_code missing;
        !project->original().empty() &&
        std::filesystem::exists(edits_beside(project->original()), missing)) {
        say(LogEntry::Source::Warning,
            "Your edits of this ROM under its other name do not carry over. They are kept in " +
                edits_beside(project->original()).string());
    }
    if (const Result<> taken =
            take_edits_from(rom_edits_file.emplace(path, rom_file_limit), rom(), rom_edits);
        taken) {
        rom_edits_stored = rom_edits.revision();
        tell_of(rom_edits_file->take_warning());
    } else if (const auto aside = set_aside(path, taken.error())) {
        say(LogEntry::Source::Warning, *aside);
    } else {
        say(LogEntry::Source::Warning,
            aside.error().message +
                ". It is left as it is, and new edits of the ROM are not kept.");
        rom_edits_file.reset();
    }
}

// A demo or a state must run as it was made, and a recording cannot hold edits.
void Session::Parts::resume_rom_edits() {
    if (rom_edits.runs().empty() || options.play.demo || options.play.state || options.record) {
        follow_rom_of_timeline();
        return;
    }
    std::size_t left_out = 0;
    for (const RomEdits::Piece& piece : pieces_of(rom_edits.runs(), rom_edits.edited())) {
        left_out += poke_rom({piece}, &RomEdits::Piece::after) ? 0 : 1;
    }
    say(LogEntry::Source::Warning,
        left_out == 0 ? fmt::format("The ROM has your edits: {}. The ROM edits panel or \"edits "
                                    "revert all\" takes them out.",
                                    edited_bytes_text(rom_edits))
                      : fmt::format("Some of your ROM edits are in banks that are switched out. {}",
                                    how_to_apply));
}

// What a state brings joins the edits, unless they have that byte otherwise.
void Session::Parts::follow_rom_of_timeline() {
    Bytes joined = image_without_cheats(*player, rom_edits.edited());
    const bool lacks_some = std::ranges::any_of(rom_edits.runs(), [&](const ByteRun& run) {
        return !std::ranges::equal(rom_edits.edited().subspan(run.offset, run.length),
                                   std::span{joined}.subspan(run.offset, run.length));
    });
    if (lacks_some) {
        say(LogEntry::Source::Warning,
            fmt::format("The game now runs without your ROM edits. {}", how_to_apply));
    }
    for (const ByteRun& run : rom_edits.runs()) {
        std::ranges::copy(rom_edits.edited().subspan(run.offset, run.length), &joined[run.offset]);
    }
    rom_edits.take(pieces_of(differing_runs(rom_edits.edited(), joined), joined));
}

void Session::Parts::carry_rom_edits_over(bool is_same_build) {
    if (!is_same_build) {
        const bool is_kept = store_rom_edits() && rom_edits_file;
        if (!rom_edits.runs().empty()) {
            say(LogEntry::Source::Warning,
                fmt::format("Your ROM edits ({}) do not carry over to another build.{}",
                            edited_bytes_text(rom_edits),
                            is_kept ? " They are kept in " + rom_edits_file->path().string() : ""));
        }
        open_rom_edits();
    }
    resume_rom_edits();
}

Result<> Session::Parts::store_rom_edits() {
    if (!rom_edits_file || rom_edits_stored == rom_edits.revision()) {
        return {};
    }
    Result<> stored = rom_edits.runs().empty()
                          ? rom_edits_file->remove()
                          : rom_edits_file->write(*rom_edits.patch(PatchFormat::Bps));
    tell_of(rom_edits_file->take_warning());
    if (stored) {
        rom_edits_stored = rom_edits.revision();
    }
    return stored;
}

}  // namespace scarab::debugger
