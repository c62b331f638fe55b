#include "player/saved_state.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "formats/field_file.hpp"
#include "formats/retroarch_state.hpp"

namespace scarab {

namespace {

// Some more than a run may have come from cheats and resets.
constexpr s64 most_stored_edits = 2 * most_edits_in_a_run;
constexpr s64 largest_picture_side = 512;
// A run is given up after this many.
constexpr s64 most_frames_in_a_run = 1000;

void put_cheats(FieldWriter& out, const std::string& name, std::span<const Cheat> cheats) {
    std::string codes;
    for (const Cheat& cheat : cheats) {
        codes += codes.empty() ? cheat.code : ' ' + cheat.code;
    }
    out.put_text(name, codes);
}

std::vector<Cheat> get_cheats(FieldReader& in, const std::string& name) {
    std::vector<Cheat> cheats;
    const std::string codes = in.text(name);
    for (std::string_view rest = codes; !trimmed(rest).empty();) {
        const auto cheat = parse_cheat(take_word(rest));
        if (!cheat) {
            in.fail(name, "holds something that is no cheat code");
            break;
        }
        if (cheats.size() == most_cheat_codes) {
            in.fail(name, fmt::format("holds more than the limit of {} codes", most_cheat_codes));
            break;
        }
        cheats.push_back(*cheat);
    }
    return cheats;
}

void put_edit(FieldWriter& out, const std::string& prefix, const Edit& edit) {
    out.put_fields(prefix + "moment.", edit.moment);
    if (const auto* poke = std::get_if<Poke>(&edit.change)) {
        out.put_number(prefix + "space", static_cast<s64>(poke->start.space));
        out.put_number(prefix + "address", poke->start.address);
        out.put<u8>(prefix + "bytes", poke->bytes);
    } else if (const auto* set = std::get_if<SetRegister>(&edit.change)) {
        out.put_text(prefix + "register",
                     fmt::format("{}.{}", cpu_word(set->which->cpu), set->which->name));
        out.put_number(prefix + "value", set->value);
    } else if (const auto* cheats = std::get_if<SetCheats>(&edit.change)) {
        put_cheats(out, prefix + "cheats", cheats->cheats);
    } else {
        out.put_number(prefix + "reset", 1);
    }
}

Change get_change(FieldReader& in, const std::string& prefix) {
    if (in.has(prefix + "bytes")) {
        const auto space = in.number(prefix + "space", {Space::M68k, Space::Sram});
        const auto address = in.number(prefix + "address", Bits{24});
        return Poke{{static_cast<Space>(space), static_cast<u32>(address)},
                    in.list<u8>(prefix + "bytes")};
    }
    if (in.has(prefix + "register")) {
        const Register* which = find_register(in.text(prefix + "register"), Processor::M68k);
        if (which == nullptr) {
            in.fail(prefix + "register", "names none");
        }
        return SetRegister{which, static_cast<u32>(in.number(prefix + "value", Bits{32}))};
    }
    if (in.has(prefix + "cheats")) {
        return SetCheats{get_cheats(in, prefix + "cheats")};
    }
    static_cast<void>(in.number(prefix + "reset", {1, 1}));
    return PressReset{};
}

std::vector<Edit> get_edits(FieldReader& in, s64 first_run) {
    std::vector<Edit> edits(in.number("edit_count", {0, most_stored_edits}));
    s64 run = first_run;
    for (std::size_t i = 0; i < edits.size(); ++i) {
        const std::string prefix = fmt::format("edits[{}].", i);
        Edit& edit = edits[i];
        in.get_fields(prefix + "moment.", edit.moment);
        edit.change = get_change(in, prefix);
        if (edit.moment.run < std::exchange(run, edit.moment.run) ||
            (fits_in_demo(edit.change) && edit.moment.progress != 0)) {
            in.fail(prefix + "moment", "is out of place");
        }
    }
    return edits;
}

void put_rom(FieldWriter& out, const SavedState& state) {
    out.put_text("rom.title", state.rom.title);
    out.put_text("rom.serial", state.rom.serial);
    out.put_number("rom.crc32", state.rom.crc32);
    out.put_text("rom.board", state.board);
    std::vector<u64> edits;
    edits.reserve(state.rom_edits.size());
    for (const auto& [offset, value] : state.rom_edits) {
        edits.push_back(u64{offset} << 8 | value);
    }
    out.put<u64>("rom.edits", edits);
}

void get_rom(FieldReader& in, SavedState& state) {
    state.rom = {in.text("rom.title"), in.text("rom.serial"),
                 static_cast<u32>(in.number("rom.crc32", Bits{32}))};
    state.board = in.text("rom.board");
    for (const u64 edit : in.list<u64>("rom.edits", Bits{40})) {
        state.rom_edits.push_back({static_cast<u32>(edit >> 8), static_cast<u8>(edit)});
    }
}

void get_picture(FieldReader& in, Picture& picture) {
    picture.width = static_cast<int>(in.number("picture.width", {0, largest_picture_side}));
    picture.height = static_cast<int>(in.number("picture.height", {0, largest_picture_side}));
    picture.pixels = in.list<u32>("picture.pixels", Bits{24});
    if (picture.pixels.size() != static_cast<std::size_t>(picture.width) * picture.height) {
        in.fail("picture.pixels", "has the wrong length");
    }
}

void get_way_to_moment(FieldReader& in, SavedState& state) {
    const s64 run = state.machine.schedule.frame;
    state.edits = get_edits(in, run);
    if (in.has("pads")) {
        auto masks = in.list<u16>("pads", Bits{12});
        masks.resize(most_pads);
        Pads& pads = state.pads.emplace();
        std::ranges::transform(masks, pads.players.begin(), [](u16 mask) { return Buttons{mask}; });
        in.get_fields("mouse.", pads.mouse);
    }
    if (in.has("moment.run")) {
        in.get_fields("moment.", state.moment.emplace());
    }
    state.frame = in.number("frame", {run, run + most_frames_in_a_run});
}

Result<FieldReader> open_fields(std::span<const u8> file) {
    if (!is_retroarch_state(file)) {
        return FieldReader::open(file);
    }
    const auto unwrapped = unwrap_retroarch_state(file);
    return unwrapped ? FieldReader::open(*unwrapped) : unwrapped.error();
}

FieldWriter fields_of(const SavedState& state) {
    FieldWriter out;
    out.put_number("emulation", emulation_revision);
    put_rom(out, state);
    put_cheats(out, "cheats", state.cheats);
    out.put_fields("machine.", state.machine);

    out.put_number("frame", state.frame);
    out.put_number("edit_count", static_cast<s64>(state.edits.size()));
    for (std::size_t i = 0; i < state.edits.size(); ++i) {
        put_edit(out, fmt::format("edits[{}].", i), state.edits[i]);
    }
    if (state.pads) {
        std::array<u16, most_pads> masks{};
        std::ranges::transform(state.pads->players, masks.begin(), &Buttons::mask);
        out.put<u16>("pads", masks);
        out.put_fields("mouse.", state.pads->mouse);
    }
    if (state.moment) {
        out.put_fields("moment.", *state.moment);
    }

    out.put_number("picture.width", state.picture.width);
    out.put_number("picture.height", state.picture.height);
    out.put<u32>("picture.pixels", state.picture.pixels);
    return out;
}

}  // namespace

Bytes state_file(const SavedState& state) {
    return fields_of(state).file();
}

Bytes plain_state_file(const SavedState& state) {
    return fields_of(state).file(StatePacking::Plain);
}

Result<std::unique_ptr<SavedState>> parse_state_file(std::span<const u8> file) {
    auto in = open_fields(file);
    if (!in) {
        return in.error();
    }
    auto state = std::make_unique<SavedState>();
    get_rom(*in, *state);
    state->cheats = get_cheats(*in, "cheats");
    in->get_fields("machine.", state->machine);
    if (in->error()) {
        return *in->error();
    }
    if (!state->machine.is_in_step()) {
        return Error{"the state is corrupted: its chips' clocks do not agree"};
    }
    get_way_to_moment(*in, *state);
    get_picture(*in, state->picture);
    if (in->error()) {
        return *in->error();
    }
    return state;
}

}  // namespace scarab
