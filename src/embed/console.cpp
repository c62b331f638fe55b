// Inside `v1` a bare name is the public one, and `scarab::` gives the private one. The public
// header must be the last of Scarab's, or those names would be ambiguous in the others.
#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "machine/memory.hpp"
#include "player/battery_file.hpp"
#include "player/opening.hpp"
#include "player/playhead.hpp"
#include "scarab/scarab.hpp"

namespace scarab::v1 {

namespace {

using SharedRom = std::shared_ptr<const cartridge::Rom>;

// Any but zero lets a playhead be saved.
constexpr std::size_t past_budget = 1;
// The playhead lists each edit until it forgets its past, which takes a copy of the machine.
constexpr std::size_t edits_worth_forgetting = 1000;

template <typename Value>
Value or_throw(Result<Value> result, std::string_view subject = {}) {
    if (!result) {
        throw Error{subject.empty() ? result.error().message
                                    : fmt::format("{}: {}", subject, result.error().message)};
    }
    return std::move(*result);
}

// The values stand in the order of the public enumerators.
template <typename Value, typename Choice>
Value chosen(Choice choice, std::string_view what, std::initializer_list<Value> values) {
    const auto index = static_cast<std::size_t>(choice);
    if (index >= values.size()) {
        throw Error{fmt::format("{} is not a {}", index, what)};
    }
    return values.begin()[index];
}

PortDevice port_device(Device device) {
    return chosen(device, "device",
                  {PortDevice::Pad, PortDevice::None, PortDevice::Mouse, PortDevice::TeamPlayer,
                   PortDevice::FourWayPlay});
}

PlayOptions play_options(const Options& options) {
    PlayOptions play;
    play.region = chosen<std::optional<scarab::Region>>(
        options.region, "region",
        {{}, scarab::Region::Us, scarab::Region::Japan, scarab::Region::Europe});
    play.pad = chosen<std::optional<PadKind>>(options.pad, "kind of pad",
                                              {{}, PadKind::ThreeButton, PadKind::SixButton});
    play.ports = or_throw(Ports::of(port_device(options.ports[0]), port_device(options.ports[1])));
    play.fm = chosen<std::optional<ym2612::Model>>(
        options.fm, "kind of FM chip", {{}, ym2612::Model::Ym2612, ym2612::Model::Ym3438});
    play.tmss = options.tmss;
    play.power_on = PowerOn{options.ram_seed};
    return play;
}

Pads pads_of(const Input& input) {
    Pads pads;
    std::ranges::transform(input.pads, pads.players.begin(), [](Buttons held) {
        return scarab::Buttons{static_cast<u16>(held & ~Buttons::None)};
    });
    const Mouse& mouse = input.mouse;
    const auto step = [](int distance) {
        return static_cast<s16>(std::clamp(distance, -MouseInput::farthest, MouseInput::farthest));
    };
    const auto bit = [](bool held, MouseButton button) {
        return held ? 1U << static_cast<unsigned>(button) : 0U;
    };
    pads.mouse = {
        step(mouse.x), step(mouse.y),
        static_cast<u8>(bit(mouse.left, MouseButton::Left) | bit(mouse.right, MouseButton::Right) |
                        bit(mouse.middle, MouseButton::Middle) |
                        bit(mouse.start, MouseButton::Start))};
    return pads;
}

scarab::Picture owned(const Picture& picture) {
    if (picture.width < 0 || picture.height < 0 ||
        std::ssize(picture.pixels) != s64{picture.width} * picture.height) {
        throw Error{"the picture's pixels do not fit its width and height"};
    }
    return {picture.width, picture.height, {picture.pixels.begin(), picture.pixels.end()}};
}

// Refuses bytes past the end of their space.
Location location_of(const Machine& machine, u32 address, std::size_t length, Space space) {
    using Inner = scarab::Space;
    const Location start{
        chosen(space, "space",
               {Inner::M68k, Inner::Z80, Inner::Vram, Inner::Cram, Inner::Vsram, Inner::Sram}),
        space == Space::M68k ? bits<23, 0>(address) : address};
    const u32 size = size_of(machine, start.space);
    if (start.address > size || length > size - start.address) {
        throw Error{size == 0
                        ? "the cartridge has no save memory"
                        : fmt::format("{}:${:X} and a length of {} go past its end at ${:X}",
                                      space_name(start.space), start.address, length, size - 1)};
    }
    return start;
}

const Register& register_named(std::string_view name) {
    const Register* found = find_register(name, Processor::M68k);
    if (found == nullptr) {
        throw Error{fmt::format("no register is called {}", quoted_excerpt(name))};
    }
    return *found;
}

}  // namespace

struct Console::Parts {
    SharedRom rom;  // as it was opened; a state may put it on another board
    bool board_is_chosen = false;
    LowPass low_pass{};
    RomIdentity identity = identity_of(*rom);
    Outputs outputs{};
    std::vector<s16> sound{};
    bool has_picture = false;
    std::shared_ptr<Playhead> playhead{};  // of this console alone, but `Parts` can be copied

    static Console switch_on(const SharedRom& rom, const Options& options) {
        auto parts = std::make_unique<Parts>(Parts{
            rom, !options.board.empty(),
            chosen(options.filter, "filter", {LowPass::Model1, LowPass::Model2, LowPass::None})});
        parts->start(rom, *or_throw(prepare_opening({rom, play_options(options)})).start);
        return Console{std::move(parts)};
    }

    void start(const SharedRom& on_board, const SavedState& state) {
        playhead = std::make_shared<Playhead>(on_board, state, Script{}, past_budget);
        playhead->set_low_pass(low_pass);
        playhead->set_outputs(outputs);
        has_picture = !state.picture.pixels.empty();
    }

    [[nodiscard]] const Machine& machine() const { return playhead->machine(); }

    [[nodiscard]] VideoStandard standard() const {
        return video_standard(machine().state().io.region);
    }

    [[nodiscard]] std::unique_ptr<SavedState> save() const {
        auto state = playhead->save();
        state->rom = identity;
        if (!has_picture) {
            state->picture = {};
        }
        return state;
    }

    void edit(Change change) const {
        if (playhead->edits_in_run() >= edits_worth_forgetting) {
            playhead->forget_past();
        }
        if (playhead->edits_in_run() >= most_edits_in_a_run) {
            throw Error{
                fmt::format("a console takes {} changes at most while it is inside an "
                            "instruction: run a frame",
                            most_edits_in_a_run)};
        }
        playhead->edit(std::move(change));
    }
};

std::string_view version() {
    return SCARAB_VERSION;
}

u64 Picture::hash() const {
    return picture_hash(owned(*this));
}

void Picture::save_png(const std::filesystem::path& file) const {
    or_throw(pixels.empty() ? file_error(file, "there is no picture to save")
                            : write_png(file, owned(*this)));
}

Console Console::from_file(const std::filesystem::path& rom, const Options& options) {
    return Parts::switch_on(or_throw(cartridge::Rom::load(rom, {}, {options.board})), options);
}

Console Console::from_bytes(std::span<const u8> rom, const Options& options) {
    RomFile file = or_throw(unpack_rom_file(rom), "the ROM");
    return Parts::switch_on(
        or_throw(cartridge::Rom::from_bytes(std::move(file.image), file.container, options.board),
                 "the ROM"),
        options);
}

Console::Console(std::unique_ptr<Parts> parts) : parts_{std::move(parts)} {}

Console::Console(const Console& other) : parts_{std::make_unique<Parts>(*other.parts_)} {
    const auto state = other.parts_->save();
    parts_->start(
        fit_of({"state", state->rom, state->board}, parts_->rom, parts_->identity, false).rom,
        *state);
}

Console& Console::operator=(const Console& other) {
    return *this = Console{other};
}

Console::Console(Console&& other) noexcept = default;
Console& Console::operator=(Console&& other) noexcept = default;
Console::~Console() = default;

void Console::run_frame(Buttons pad1, Buttons pad2) {
    run_frame(Input{.pads = {pad1, pad2}});
}

void Console::run_frame(const Input& input) {
    // A state may have been saved between the end of a frame and the end of its run.
    const Frame* frame = nullptr;
    while (frame == nullptr) {
        frame = parts_->playhead->advance(pads_of(input));
    }
    parts_->playhead->forget_past();
    parts_->has_picture = parts_->outputs.picture;
    parts_->sound.clear();
    for (const StereoSample& sample : frame->sound) {
        parts_->sound.push_back(sample.left);
        parts_->sound.push_back(sample.right);
    }
}

void Console::reset() {
    parts_->edit(PressReset{});
}

Picture Console::picture() const {
    const Frame* frame = parts_->playhead->last_frame();
    if (!parts_->has_picture || frame == nullptr || frame->picture.pixels.empty()) {
        return {};
    }
    const scarab::Picture& picture = frame->picture;
    return {picture.width, picture.height, picture.pixels,
            television_aspect(picture, parts_->standard())};
}

std::span<const s16> Console::sound() const {
    return parts_->sound;
}

void Console::set_drawing(bool on) {
    parts_->outputs.picture = on;
    parts_->playhead->set_outputs(parts_->outputs);
}

void Console::set_mixing(bool on) {
    parts_->outputs.sound = on;
    parts_->playhead->set_outputs(parts_->outputs);
}

std::string Console::title() const {
    return parts_->identity.title;
}

Region Console::region() const {
    return chosen(parts_->machine().state().io.region, "region",
                  {Region::Us, Region::Japan, Region::Europe});
}

double Console::frame_rate() const {
    return frames_per_second(parts_->standard());
}

double Console::sample_rate() const {
    return fm_samples_per_second(parts_->standard());
}

s64 Console::frame_count() const {
    return parts_->playhead->frames_played();
}

std::optional<std::string> Console::lock_up() const {
    return parts_->machine().why_frozen();
}

u8 Console::peek8(u32 address, Space space) const {
    return peek(address, 1, space)[0];
}

u16 Console::peek16(u32 address, Space space) const {
    return load_be16(peek(address, 2, space).data());
}

u32 Console::peek32(u32 address, Space space) const {
    return load_be32(peek(address, 4, space).data());
}

Bytes Console::peek(u32 address, std::size_t length, Space space) const {
    const Location start = location_of(parts_->machine(), address, length, space);
    Bytes bytes(length);
    for (u32 offset = 0; offset < length; ++offset) {
        const auto byte = scarab::peek(parts_->machine(), start + offset);
        if (!byte) {
            throw Error{fmt::format("{}:${:X} is a port or a gap, not memory",
                                    space_name(start.space), start.address + offset)};
        }
        bytes[offset] = *byte;
    }
    return bytes;
}

void Console::poke8(u32 address, u8 value, Space space) {
    poke(address, std::array{value}, space);
}

void Console::poke16(u32 address, u16 value, Space space) {
    std::array<u8, 2> bytes{};
    store_be16(bytes.data(), value);
    poke(address, bytes, space);
}

void Console::poke32(u32 address, u32 value, Space space) {
    std::array<u8, 4> bytes{};
    store_be16(&bytes[0], static_cast<u16>(value >> 16));
    store_be16(&bytes[2], static_cast<u16>(value));
    poke(address, bytes, space);
}

void Console::poke(u32 address, std::span<const u8> bytes, Space space) {
    // Only what can be peeked can be poked.
    if (!peek(address, bytes.size(), space).empty()) {
        parts_->edit(Poke{location_of(parts_->machine(), address, bytes.size(), space),
                          {bytes.begin(), bytes.end()}});
    }
}

u32 Console::get_register(std::string_view name) const {
    return register_named(name).read(parts_->machine());
}

void Console::set_register(std::string_view name, u32 value) {
    const Register& which = register_named(name);
    if (u64{value} >> which.bits != 0) {
        throw Error{
            fmt::format("${:X} does not fit in the {} bits of {}", value, which.bits, which.name)};
    }
    if (parts_->machine().inside_instruction(which.cpu)) {
        throw Error{fmt::format("{} cannot be set inside an instruction: run a frame", which.name)};
    }
    parts_->edit(SetRegister{&which, value});
}

void Console::set_cheats(const std::vector<std::string>& codes) {
    SetCheats change;
    for (const std::string& code : codes) {
        change.cheats.push_back(or_throw(parse_cheat(code)));
    }
    parts_->edit(std::move(change));
}

Bytes Console::save_state() const {
    return state_file(*parts_->save());
}

void Console::load_state(std::span<const u8> state) {
    const auto saved = or_throw(parse_state_file(state));
    const Fit fit = fit_of({"state", saved->rom, saved->board}, parts_->rom, parts_->identity,
                           parts_->board_is_chosen);
    if (fit.kinship == Fit::Kinship::OtherGame) {
        throw Error{fit.doubt};
    }
    parts_->start(fit.rom, *saved);
    parts_->sound.clear();
}

Bytes Console::save_ram() const {
    const Machine& machine = parts_->machine();
    const cartridge::SaveRam& contents = machine.state().cartridge.save_ram;
    return {contents.begin(), contents.begin() + size_of(machine, scarab::Space::Sram)};
}

void Console::set_save_ram(std::span<const u8> contents) {
    const auto& range = parts_->machine().rom().save_ram();
    if (!range) {
        if (!contents.empty()) {
            throw Error{"the cartridge has no save memory"};
        }
        return;
    }
    const auto spread = or_throw(parse_battery_file(contents, *range), "the battery save");
    poke(0, std::span{spread}.first(range->span()), Space::SaveRam);
}

}  // namespace scarab::v1
