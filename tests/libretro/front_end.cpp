#include "front_end.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <cstring>
#include <sstream>

#include "support/programs.hpp"

namespace scarab::libretro {

namespace {

FrontEnd* current = nullptr;

void drop_log_line(retro_log_level /*level*/, const char* /*format*/, ...) {}

template <typename Value>
Value& as(void* data) {
    return *static_cast<Value*>(data);
}

}  // namespace

FrontEnd::FrontEnd(unsigned version_of_options)
    : options_version{version_of_options}, library_{dlopen(SCARAB_CORE, RTLD_NOW | RTLD_LOCAL)} {
    REQUIRE(library_ != nullptr);
    current = this;
    const auto environment = [](unsigned command, void* data) {
        return current->answer(command, data);
    };
    const auto video = [](const void* data, unsigned width, unsigned height, std::size_t pitch) {
        REQUIRE(pitch == width * sizeof(u32));
        const auto* const pixels = static_cast<const u32*>(data);
        current->frame.picture = {static_cast<int>(width),
                                  static_cast<int>(height),
                                  {pixels, pixels + std::size_t{width} * height}};
        ++current->pictures_;
    };
    // It takes less than a frame's sound at once, as a front end may.
    const auto audio = [](const s16* data, std::size_t count) {
        count = std::min<std::size_t>(count, 512);
        for (std::size_t at = 0; at < count; ++at) {
            current->frame.sound.push_back({data[2 * at], data[2 * at + 1]});
        }
        return count;
    };
    const auto input = [](unsigned user, unsigned device, unsigned /*index*/, unsigned id) {
        return current->inputs[{user, device, id}];
    };
    CORE(*this, retro_set_environment)(environment);
    CORE(*this, retro_init)();
    CORE(*this, retro_set_video_refresh)(video);
    CORE(*this, retro_set_audio_sample_batch)(audio);
    CORE(*this, retro_set_input_poll)([] { ++current->polls_; });
    CORE(*this, retro_set_input_state)(input);
}

FrontEnd::~FrontEnd() {
    CORE(*this, retro_unload_game)();
    CORE(*this, retro_deinit)();
    dlclose(library_);
}

void* FrontEnd::symbol(const char* name) const {
    return dlsym(library_, name);
}

template <typename Definition>
void FrontEnd::take_options(const Definition* definitions) {
    for (; definitions->key != nullptr; ++definitions) {
        for (const auto* choice = definitions->values; choice->value != nullptr; ++choice) {
            choices[definitions->key].emplace_back(choice->value);
        }
        CHECK(choices[definitions->key].at(0) == definitions->default_value);
    }
}

void FrontEnd::take_options(const retro_variable* variables) {
    for (; variables->key != nullptr; ++variables) {
        std::istringstream list{std::strstr(variables->value, "; ") + 2};
        for (std::string choice; std::getline(list, choice, '|');) {
            choices[variables->key].push_back(choice);
        }
    }
}

bool FrontEnd::answer(unsigned command, void* data) {
    switch (command) {
        case RETRO_ENVIRONMENT_GET_CORE_OPTIONS_VERSION:
            as<unsigned>(data) = options_version;
            return options_version > 0;
        case RETRO_ENVIRONMENT_SET_CORE_OPTIONS_V2:
            CHECK(options_version == 2);
            take_options(as<retro_core_options_v2>(data).definitions);
            return true;
        case RETRO_ENVIRONMENT_SET_CORE_OPTIONS:
            CHECK(options_version == 1);
            take_options(static_cast<const retro_core_option_definition*>(data));
            return true;
        case RETRO_ENVIRONMENT_SET_VARIABLES:
            CHECK(options_version == 0);
            take_options(static_cast<const retro_variable*>(data));
            return true;
        case RETRO_ENVIRONMENT_GET_VARIABLE: {
            auto& variable = as<retro_variable>(data);
            variable.value =
                options.contains(variable.key) ? options[variable.key].c_str() : nullptr;
            options_changed = false;
            return true;
        }
        case RETRO_ENVIRONMENT_GET_VARIABLE_UPDATE: as<bool>(data) = options_changed; return true;
        case RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE:
            as<int>(data) = wants_sound ? 3 : 1;
            return true;
        case RETRO_ENVIRONMENT_GET_LOG_INTERFACE:
            as<retro_log_callback>(data).log = drop_log_line;
            return true;
        case RETRO_ENVIRONMENT_SET_PIXEL_FORMAT:
            return takes_true_colour && as<retro_pixel_format>(data) == RETRO_PIXEL_FORMAT_XRGB8888;
        case RETRO_ENVIRONMENT_SET_MESSAGE:
            messages.emplace_back(as<retro_message>(data).msg);
            return true;
        case RETRO_ENVIRONMENT_SET_CONTROLLER_INFO: {
            const auto& port = as<retro_controller_info>(data);
            for (const auto& type : std::span{port.types, port.num_types}) {
                devices[type.desc] = type.id;
            }
            return true;
        }
        case RETRO_ENVIRONMENT_SET_INPUT_DESCRIPTORS:
            descriptors.clear();
            for (auto* next = &as<retro_input_descriptor>(data); next->description != nullptr;) {
                descriptors.push_back(*next++);
            }
            return true;
        case RETRO_ENVIRONMENT_SET_MEMORY_MAPS: {
            const auto& map = as<retro_memory_map>(data);
            memory_map.assign(map.descriptors, map.descriptors + map.num_descriptors);
            return true;
        }
        case RETRO_ENVIRONMENT_SET_SYSTEM_AV_INFO:
            CHECK(is_running_);
            av_info = as<retro_system_av_info>(data);
            ++timing_changes;
            return true;
        case RETRO_ENVIRONMENT_SET_GEOMETRY:
            CHECK(is_running_);
            av_info.geometry = as<retro_game_geometry>(data);
            ++geometry_changes;
            return true;
        default: return false;
    }
}

bool FrontEnd::try_load(std::span<const u8> rom) {
    const Bytes short_lived{rom.begin(), rom.end()};
    const retro_game_info content{"/games/game.md", short_lived.data(), rom.size(), nullptr};
    const bool loaded = CORE(*this, retro_load_game)(&content);
    if (loaded) {
        CORE(*this, retro_get_system_av_info)(&av_info);
    }
    return loaded;
}

const Frame& FrontEnd::run(int frames) {
    for (; frames > 0; --frames) {
        frame.sound.clear();
        polls_ = pictures_ = 0;
        is_running_ = true;
        CORE(*this, retro_run)();
        is_running_ = false;
        REQUIRE((polls_ == 1 && pictures_ == 1));
        REQUIRE((frame.picture.width == static_cast<int>(av_info.geometry.base_width) &&
                 frame.picture.height == static_cast<int>(av_info.geometry.base_height)));
    }
    return frame;
}

void FrontEnd::hold(Buttons buttons, unsigned user) {
    // The button of each of the RetroPad's ids.
    constexpr std::string_view letters = "BAMSUDLRCYXZ";
    for (unsigned id = 0; id < letters.size(); ++id) {
        inputs[{user, RETRO_DEVICE_JOYPAD, id}] =
            buttons.held(static_cast<Button>(button_letters.find(letters[id]))) ? 1 : 0;
    }
}

void FrontEnd::choose(const std::string& key, const std::string& value) {
    REQUIRE(std::ranges::count(choices[key], value) == 1);
    options[key] = value;
    options_changed = true;
}

Bytes FrontEnd::state() const {
    Bytes room(CORE(*this, retro_serialize_size)(), 0xAA);
    REQUIRE(CORE(*this, retro_serialize)(room.data(), room.size()));
    return room;
}

bool FrontEnd::restore(std::span<const u8> state) const {
    return CORE(*this, retro_unserialize)(state.data(), state.size());
}

std::span<u8> FrontEnd::memory(unsigned kind) const {
    return {static_cast<u8*>(CORE(*this, retro_get_memory_data)(kind)),
            CORE(*this, retro_get_memory_size)(kind)};
}

u16 FrontEnd::word(u32 address) const {
    u16 value = 0;
    std::memcpy(&value, &memory(RETRO_MEMORY_SYSTEM_RAM)[address & 0xFFFF], sizeof value);
    return value;
}

bool FrontEnd::was_told(std::string_view text) const {
    return !messages.empty() && messages.back().find(text) != std::string::npos;
}

Bytes cartridge_of(std::string_view program) {
    const test::ScratchFolder folder;
    return test::read_bytes(test::assemble_cartridge(folder, program));
}

}  // namespace scarab::libretro
