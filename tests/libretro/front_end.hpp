// A small libretro front end that loads the real core.
#pragma once

#include <libretro.h>

#include <map>
#include <memory>
#include <string>

#include "base/buttons.hpp"
#include "player/frame.hpp"
#include "support/catch.hpp"

// A function of the core, as in `CORE(front, retro_run)()`.
#define CORE(front, name) reinterpret_cast<decltype(&(name))>((front).symbol(#name))

namespace scarab::libretro {

// Only one may exist at a time.
struct FrontEnd {
    explicit FrontEnd(unsigned version_of_options = 2);
    ~FrontEnd();
    FrontEnd(const FrontEnd&) = delete;
    FrontEnd& operator=(const FrontEnd&) = delete;

    [[nodiscard]] void* symbol(const char* name) const;

    [[nodiscard]] bool try_load(std::span<const u8> rom);
    void load(std::span<const u8> rom) { REQUIRE(try_load(rom)); }
    const Frame& run(int frames = 1);
    // On the RetroPad as Genesis Plus GX has them.
    void hold(Buttons buttons, unsigned user = 0);
    void choose(const std::string& key, const std::string& value);
    [[nodiscard]] Bytes state() const;
    [[nodiscard]] bool restore(std::span<const u8> state) const;
    [[nodiscard]] std::span<u8> memory(unsigned kind) const;
    // Of the 68000's work RAM.
    [[nodiscard]] u16 word(u32 address) const;
    [[nodiscard]] bool was_told(std::string_view text) const;

    // What it answers.
    unsigned options_version;
    bool wants_sound = true;
    bool takes_true_colour = true;
    std::map<std::string, std::string> options;
    bool options_changed = false;
    std::map<std::array<unsigned, 3>, s16> inputs;  // by user, device and id

    // What it has been given.
    std::map<std::string, std::vector<std::string>> choices;  // the default first
    std::map<std::string, unsigned> devices;
    std::vector<retro_input_descriptor> descriptors;
    std::vector<retro_memory_descriptor> memory_map;
    std::vector<std::string> messages;
    retro_system_av_info av_info{};
    int timing_changes = 0;
    int geometry_changes = 0;
    Frame frame;

private:
    bool answer(unsigned command, void* data);
    template <typename Definition>
    void take_options(const Definition* definitions);
    void take_options(const retro_variable* variables);

    void* library_;
    bool is_running_ = false;
    int polls_ = 0;
    int pictures_ = 0;
};

// A test cartridge's bytes.
[[nodiscard]] Bytes cartridge_of(std::string_view program);

}  // namespace scarab::libretro
