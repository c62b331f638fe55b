// Scarab as a library: a Sega Genesis / Mega Drive that runs a frame at a time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#define SCARAB_API [[gnu::visibility("default")]]

namespace scarab::v1 {

// Of the library in use, such as "1.2.3".
SCARAB_API [[nodiscard]] std::string_view version();

// Its text is a sentence for the user. A call that throws one has changed nothing.
class SCARAB_API Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// `Auto` follows the table of known games, and then the ROM's header.
enum class Region : std::uint8_t { Auto, Us, Japan, Europe };
enum class Pad : std::uint8_t { Auto, ThreeButton, SixButton };
enum class FmChip : std::uint8_t { Auto, Ym2612, Ym3438 };
// The sound's low-pass filter.
enum class Filter : std::uint8_t { Model1, Model2, None };
enum class Device : std::uint8_t { Pad, None, Mouse, TeamPlayer, FourWayPlay };

struct Options {
    Region region = Region::Auto;
    Pad pad = Pad::Auto;
    std::array<Device, 2> ports{Device::Pad, Device::Pad};  // a 4-Way Play takes both
    FmChip fm = FmChip::Auto;
    Filter filter = Filter::Model1;
    bool tmss = false;
    std::optional<std::uint32_t> ram_seed{};  // memory starts with noise from it, or else zeros
    std::string board{};                      // as `--board` spells it; empty to detect it
};

// Those held on one pad: `Buttons::Right | Buttons::B`.
enum class Buttons : std::uint16_t {
    None = 0,
    Up = 1 << 0,
    Down = 1 << 1,
    Left = 1 << 2,
    Right = 1 << 3,
    A = 1 << 4,
    B = 1 << 5,
    C = 1 << 6,
    Start = 1 << 7,
    X = 1 << 8,
    Y = 1 << 9,
    Z = 1 << 10,
    Mode = 1 << 11,
};

[[nodiscard]] constexpr Buttons operator|(Buttons left, Buttons right) {
    return static_cast<Buttons>(static_cast<unsigned>(left) | static_cast<unsigned>(right));
}
[[nodiscard]] constexpr Buttons operator&(Buttons left, Buttons right) {
    return static_cast<Buttons>(static_cast<unsigned>(left) & static_cast<unsigned>(right));
}
[[nodiscard]] constexpr Buttons operator~(Buttons buttons) {
    return static_cast<Buttons>(~static_cast<unsigned>(buttons) & 0xFFFU);
}
constexpr Buttons& operator|=(Buttons& left, Buttons right) {
    return left = left | right;
}
constexpr Buttons& operator&=(Buttons& left, Buttons right) {
    return left = left & right;
}

struct Mouse {
    int x = 0;  // to the right in this frame; more than 255 counts as that
    int y = 0;  // down
    bool left = false;
    bool right = false;
    bool middle = false;
    bool start = false;
};

// All that the players do in one frame. Pads are numbered through port 1, and then port 2.
struct Input {
    std::array<Buttons, 8> pads{};
    Mouse mouse{};
};

// The active area: 256 or 320 pixels by 224 or 240, and twice as high when interlaced.
struct Picture {
    int width = 0;
    int height = 0;
    std::span<const std::uint32_t> pixels{};  // 0x00RRGGBB, row by row without gaps
    double aspect = 0;                        // width over height on a television

    // As `scarab run --hashes` prints it.
    SCARAB_API [[nodiscard]] std::uint64_t hash() const;
    SCARAB_API void save_png(const std::filesystem::path& file) const;
};

// The two CPUs' address spaces, and the memories that are in neither or not always.
enum class Space : std::uint8_t { M68k, Z80, Vram, Cram, Vsram, SaveRam };

// Consoles share nothing that changes, so each may have a thread of its own. Several threads may
// call the const functions of one, or copy it, while none changes it.
class SCARAB_API Console {
public:
    // Plain, SMD or byte-swapped, and perhaps in a zip, 7z or gz file. The console is at power-on.
    [[nodiscard]] static Console from_file(const std::filesystem::path& rom,
                                           const Options& options = {});
    // The same, from the contents of such a file, which are copied.
    [[nodiscard]] static Console from_bytes(std::span<const std::uint8_t> rom,
                                            const Options& options = {});

    // A copy shares the ROM, and goes its own way from here.
    Console(const Console& other);
    Console& operator=(const Console& other);
    // What was moved from can only be assigned to or destroyed.
    Console(Console&& other) noexcept;
    Console& operator=(Console&& other) noexcept;
    ~Console();

    void run_frame(Buttons pad1 = Buttons::None, Buttons pad2 = Buttons::None);
    void run_frame(const Input& input);
    // Like the console's button, it leaves RAM as it is.
    void reset();

    // Of the last frame, and empty before the first. Both last until the console is changed.
    [[nodiscard]] Picture picture() const;
    [[nodiscard]] std::span<const std::int16_t> sound() const;  // left, right, left, right...
    // While off, frames are quicker and have no picture or no sound. The game runs the same.
    void set_drawing(bool on);
    void set_mixing(bool on);

    [[nodiscard]] std::string title() const;  // from the header, in UTF-8; it may be empty
    [[nodiscard]] Region region() const;      // never `Auto`
    [[nodiscard]] double frame_rate() const;
    [[nodiscard]] double sample_rate() const;
    [[nodiscard]] std::int64_t frame_count() const;  // since power-on
    // Why the 68000 will not go on until a reset, if that is so. Frames still come.
    [[nodiscard]] std::optional<std::string> lock_up() const;

    // Big-endian in every space, and without the time or the side effects of a bus cycle. A port,
    // a gap or an address past the end is an error. The 68000's addresses count by their low 24
    // bits, and a poke in its ROM changes this console's alone.
    [[nodiscard]] std::uint8_t peek8(std::uint32_t address, Space space = Space::M68k) const;
    [[nodiscard]] std::uint16_t peek16(std::uint32_t address, Space space = Space::M68k) const;
    [[nodiscard]] std::uint32_t peek32(std::uint32_t address, Space space = Space::M68k) const;
    [[nodiscard]] std::vector<std::uint8_t> peek(std::uint32_t address, std::size_t length,
                                                 Space space = Space::M68k) const;
    void poke8(std::uint32_t address, std::uint8_t value, Space space = Space::M68k);
    void poke16(std::uint32_t address, std::uint16_t value, Space space = Space::M68k);
    void poke32(std::uint32_t address, std::uint32_t value, Space space = Space::M68k);
    void poke(std::uint32_t address, std::span<const std::uint8_t> bytes,
              Space space = Space::M68k);

    // By the debugger's names: "d0", "pc", "sr", "z80.hl", "vdp1".
    [[nodiscard]] std::uint32_t get_register(std::string_view name) const;
    void set_register(std::string_view name, std::uint32_t value);

    // Game Genie and Action Replay codes, in place of those before.
    void set_cheats(const std::vector<std::string>& codes);

    // The contents of a save state's file, as the program reads and writes it. A state brings its
    // own region, pads, FM chip, save RAM and cheats. One of another game is an error.
    [[nodiscard]] std::vector<std::uint8_t> save_state() const;
    void load_state(std::span<const std::uint8_t> state);

    // The contents of a battery save's file; empty if the cartridge has no save memory.
    [[nodiscard]] std::vector<std::uint8_t> save_ram() const;
    void set_save_ram(std::span<const std::uint8_t> contents);

private:
    struct Parts;

    explicit Console(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

}  // namespace scarab::v1

// Not an inline namespace, which would clash with the library's private names inside it.
namespace scarab {
using namespace v1;
}

#undef SCARAB_API
