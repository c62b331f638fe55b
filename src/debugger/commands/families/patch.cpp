#include <fmt/format.h>

#include <algorithm>

#include "debugger/commands/command.hpp"
#include "debugger/commands/wording.hpp"
#include "debugger/digging/rom_edits.hpp"
#include "debugger/digging/spot.hpp"

namespace scarab::debugger::commands {

namespace {

std::string edit_bytes_text(std::span<const u8> bytes) {
    constexpr std::size_t most_shown = 8;
    return fmt::format("{:02X}{}", fmt::join(bytes.first(std::min(bytes.size(), most_shown)), " "),
                       bytes.size() > most_shown ? " ..." : "");
}

Report rom_edits_report(const Session& session) {
    constexpr std::size_t most_listed = 1000;
    const RomEdits& edits = session.rom_edits();
    Rows rows;
    Json::List list;
    for (const ByteRun& run :
         std::span{edits.runs()}.first(std::min(edits.runs().size(), most_listed))) {
        const Location where{Space::M68k, run.offset};
        const auto before = edits.original().subspan(run.offset, run.length);
        const auto after = edits.edited().subspan(run.offset, run.length);
        rows.push_back({session.inspector().describe(where), counted(run.length, "byte"),
                        edit_bytes_text(before), "->", edit_bytes_text(after)});
        list.emplace_back(
            Json::Members{{"offset", run.offset},
                          {"label", null_if_empty(session.inspector().label_of(where))},
                          {"length", run.length},
                          {"old", Json::List(before.begin(), before.end())},
                          {"new", Json::List(after.begin(), after.end())}});
    }
    std::string text = rows.empty() ? "The ROM has no edits.\n" : in_columns(rows);
    if (edits.runs().size() > rows.size()) {
        text += fmt::format("... and {} more\n", edits.runs().size() - rows.size());
    }
    const bool in_force = runs_out_of_step(edits, session.player()).empty();
    if (!in_force) {
        text += "The game's ROM differs from this now; \"edits apply\" makes it so.";
    }
    return {text,
            {{"edits", list},
             {"count", edits.runs().size()},
             {"bytes", edits.bytes_changed()},
             {"in_force", in_force},
             {"can_undo", edits.next_undo() != nullptr},
             {"can_redo", edits.next_redo() != nullptr}}};
}

Result<> revert_edit_at(Session& session, Location where) {
    const auto spot = digging::spot_named(session.inspector(), where);
    for (const ByteRun& run : session.rom_edits().runs()) {
        const u32 offset = spot ? spot->offset : where.address;
        if ((!spot || spot->is_rom()) && offset >= run.offset && offset < run.end()) {
            return revert_rom_edit(session, run);
        }
    }
    return Error{fmt::format("the ROM has no edit at {}", address_text(where))};
}

Result<Report> manage_rom_edits(Session& session, Arguments& arguments) {
    std::function<Result<>()> action = [] { return Result<>{}; };
    if (arguments.take_keyword("undo")) {
        action = [&] { return session.undo_rom_edit(); };
    } else if (arguments.take_keyword("redo")) {
        action = [&] { return session.redo_rom_edit(); };
    } else if (arguments.take_keyword("apply")) {
        action = [&] { return apply_rom_edits(session); };
    } else if (arguments.take_keyword("checksum")) {
        action = [&] {
            const auto sum = mend_rom_checksum(session);
            return sum ? Result<>{} : sum.error();
        };
    } else if (arguments.take_keyword("revert")) {
        if (arguments.take_keyword("all")) {
            action = [&] { return revert_all_rom_edits(session); };
        } else {
            action = [&, where = arguments.location()] { return revert_edit_at(session, where); };
        }
    }
    const Result<> read = arguments.finish();
    const Result<> done = read ? action() : read;
    return done ? Result<Report>{rom_edits_report(session)} : done.error();
}

Result<Report> save_patch(Session& session, Arguments& arguments) {
    const std::filesystem::path file = arguments.file();
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    const auto format = save_rom_patch(session, file);
    if (!format) {
        return format.error();
    }
    const std::size_t bytes = session.rom_edits().bytes_changed();
    return Report{fmt::format("Saved a patch of {} to {}.",
                              counted(static_cast<s64>(bytes), "byte"), file.string()),
                  {{"file", file.string()},
                   {"format", *format == PatchFormat::Ips ? "ips" : "bps"},
                   {"bytes", bytes}}};
}

constexpr std::array patch_commands{
    Command{.name = "edits",
            .usage = "[undo|redo|apply|checksum|revert ADDR|revert all]",
            .summary = "List the edits of the ROM, or undo, redo or revert them",
            .details = "\"set\" and \"load\" edit the ROM; its file never changes. \"apply\" puts "
                       "the edits back into a game that has lost them by going back or loading a "
                       "state. \"checksum\" mends the header's checksum.",
            .run = manage_rom_edits},
    Command{.name = "save-patch",
            .usage = "FILE",
            .summary = "Save the edits of the ROM as an IPS or BPS patch",
            .details = "The name's ending, .ips or .bps, chooses the format.",
            .run = save_patch},
};

}  // namespace

Family patch_family() {
    return {"ROM edits", patch_commands};
}

}  // namespace scarab::debugger::commands
