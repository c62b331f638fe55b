#include "libretro/options.hpp"

#include <algorithm>

namespace scarab::libretro {

namespace {

struct Choice {
    std::string value;
    const char* label;
    void (*choose)(Options& options, const std::string& value) = nullptr;
};

struct Option {
    const char* key;
    const char* category;
    const char* name;
    const char* help;
    std::vector<Choice> choices;  // the first is the default
};

std::vector<Choice> board_choices() {
    std::vector<Choice> choices{{"auto", "Detected"}};
    for (const cartridge::Board& board : cartridge::all_boards()) {
        choices.push_back({std::string{board.name}, nullptr,
                           [](Options& o, const std::string& name) { o.play.board = name; }});
    }
    return choices;
}

// Front ends may keep the pointers into it.
const std::vector<Option>& all_options() {
    using Model = ym2612::Model;
    static const std::vector<Option> options{
        {"scarab_region",
         "console",
         "Region",
         "The console's country, which sets its language and speed. It changes at Restart.",
         {{"auto", "As the game asks"},
          {"us", "Americas, 60 Hz", [](Options& o, auto&) { o.play.region = Region::Us; }},
          {"jp", "Japan, 60 Hz", [](Options& o, auto&) { o.play.region = Region::Japan; }},
          {"eu", "Europe, 50 Hz", [](Options& o, auto&) { o.play.region = Region::Europe; }}}},
        {"scarab_tmss",
         "console",
         "TMSS",
         "A later console, which locks up unless the game unlocks it. It changes at Restart.",
         {{"disabled", nullptr},
          {"enabled", nullptr, [](Options& o, auto&) { o.play.tmss = true; }}}},
        {"scarab_power_on",
         "console",
         "Memory at Power-On",
         "Noise shows up a game that relies on memory that it has not cleared. It changes at "
         "Restart.",
         {{"zero", "Zeros"},
          {"random", "Noise",
           [](Options& o, auto& value) { o.play.power_on = PowerOn::parse(value); }}}},
        {"scarab_board", "console", "Cartridge Board",
         "Overrules the mapper and save memory that were detected. Save it for one game only. It "
         "changes when the game is loaded.",
         board_choices()},
        {"scarab_shape",
         "video",
         "Shape",
         "On a television the pixels were not square.",
         {{"television", "Television"},
          {"4:3", nullptr, [](Options& o, auto&) { o.shape = Shape::FourByThree; }},
          {"square", "Square pixels", [](Options& o, auto&) { o.shape = Shape::SquarePixels; }}}},
        {"scarab_border",
         "video",
         "Border",
         "Shows all that the console sends round the picture.",
         {{"disabled", nullptr}, {"enabled", nullptr, [](Options& o, auto&) { o.border = true; }}}},
        {"scarab_fm",
         "audio",
         "FM Chip",
         "Early consoles have the YM2612, whose quiet notes are louder and rougher.",
         {{"auto", "As the game asks"},
          {"ym2612", "YM2612", [](Options& o, auto&) { o.play.fm = Model::Ym2612; }},
          {"ym3438", "YM3438", [](Options& o, auto&) { o.play.fm = Model::Ym3438; }}}},
        {"scarab_filter",
         "audio",
         "Low-Pass Filter",
         "The circuit after the sound chips.",
         {{"model1", "Model 1, warm"},
          {"model2", "Model 2", [](Options& o, auto&) { o.play.low_pass = LowPass::Model2; }},
          {"none", "None, bright", [](Options& o, auto&) { o.play.low_pass = LowPass::None; }}}},
        {"scarab_pad",
         "input",
         "Pad",
         "For each port whose device is 'Pad'. Some early games misread six buttons.",
         {{"auto", "As the game asks"},
          {"3", "3 buttons", [](Options& o, auto&) { o.play.pad = PadKind::ThreeButton; }},
          {"6", "6 buttons", [](Options& o, auto&) { o.play.pad = PadKind::SixButton; }}}},
        {"scarab_opposite_directions",
         "input",
         "Opposite Directions",
         "A keyboard can hold left and right at once. No pad can, and some games go wrong.",
         {{"allow", "Both count"},
          {"cancel", "Neither counts", [](Options& o, auto&) { o.opposites_cancel = true; }}}},
    };
    return options;
}

// Either version's list, with its blank last entry.
template <typename Definition>
std::vector<Definition> option_definitions() {
    std::vector<Definition> definitions;
    for (const Option& option : all_options()) {
        Definition& definition = definitions.emplace_back();
        definition.key = option.key;
        definition.desc = option.name;
        definition.info = option.help;
        if constexpr (requires { definition.category_key; }) {
            definition.category_key = option.category;
        }
        std::ranges::transform(option.choices, definition.values, [](const Choice& choice) {
            return retro_core_option_value{choice.value.c_str(), choice.label};
        });
        definition.default_value = definition.values[0].value;
    }
    definitions.emplace_back();
    return definitions;
}

// The oldest form has one text for each: "Name; default|other".
struct OptionVariables {
    std::vector<std::string> texts;
    std::vector<retro_variable> list;

    OptionVariables() {
        texts.reserve(all_options().size());
        for (const Option& option : all_options()) {
            std::string& text = texts.emplace_back(std::string{option.name} + "; ");
            for (const Choice& choice : option.choices) {
                text += choice.value + '|';
            }
            text.pop_back();
            list.push_back({option.key, text.c_str()});
        }
        list.emplace_back();
    }
};

}  // namespace

void declare_options(const Host& host) {
    const unsigned version = host.ask(RETRO_ENVIRONMENT_GET_CORE_OPTIONS_VERSION, 0U);
    if (version >= 2) {
        static std::array<retro_core_option_v2_category, 5> categories{
            {{"console", "Console", "Region, TMSS, memory and the cartridge's board."},
             {"video", "Video", "The picture's shape and border."},
             {"audio", "Audio", "The FM chip and the filter."},
             {"input", "Input", "Three or six buttons, and opposite directions."},
             {}}};
        static auto definitions = option_definitions<retro_core_option_v2_definition>();
        host.tell(RETRO_ENVIRONMENT_SET_CORE_OPTIONS_V2,
                  retro_core_options_v2{categories.data(), definitions.data()});
    } else if (version == 1) {
        static auto definitions = option_definitions<retro_core_option_definition>();
        host.environment(RETRO_ENVIRONMENT_SET_CORE_OPTIONS, definitions.data());
    } else {
        static OptionVariables variables;
        host.environment(RETRO_ENVIRONMENT_SET_VARIABLES, variables.list.data());
    }
}

Options read_options(const Host& host) {
    Options options;
    for (const Option& option : all_options()) {
        const char* const value =
            host.ask(RETRO_ENVIRONMENT_GET_VARIABLE, retro_variable{option.key, nullptr}).value;
        for (const Choice& choice : option.choices) {
            if (value != nullptr && choice.value == value && choice.choose != nullptr) {
                choice.choose(options, choice.value);
            }
        }
    }
    return options;
}

}  // namespace scarab::libretro
