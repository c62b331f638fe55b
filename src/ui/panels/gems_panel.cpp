#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "debugger/sound/gems_driver.hpp"
#include "debugger/sound/scopes.hpp"
#include "ui/panels/findings_view.hpp"
#include "ui/panels/registry.hpp"
#include "ui/panels/sound_errands.hpp"

namespace scarab::ui {

namespace sound = debugger::sound;

namespace {

void ask_to_save_sample(Frontend& frontend, const gems::Sample& sample) {
    const std::string ending = "-" + sound::sample_file_name(sample);
    frontend.ask(
        saving_question("Save the sample as WAV",
                        fmt::format("Sample {} · {} Hz", sample.number,
                                    sample.rate(frontend.game->player().sample_rate())),
                        frontend.game->fresh_file(sounds_folder(frontend), ending),
                        [sample, &frontend](debugger::Session& session, const std::string& file) {
                            Result<> saved = sound::save_sample(session, sample, file);
                            if (saved) {
                                frontend.notices.tell_at_length(
                                    "sound log", "Saved " + frontend.folders.abbreviate(file));
                            }
                            return saved;
                        }));
}

void ask_to_save_samples(Frontend& frontend, const std::vector<gems::Sample>& samples) {
    Question question = saving_question(
        "Save all samples as WAV", "Each at its own rate",
        frontend.game->fresh_file(sounds_folder(frontend), "-samples"),
        [samples, &frontend](debugger::Session& session, const std::string& folder) -> Result<> {
            const auto count = sound::save_samples(session, samples, folder);
            if (!count) {
                return count.error();
            }
            frontend.notices.tell_at_length(
                "sound log", "Saved the samples in " + frontend.folders.abbreviate(folder));
            return {};
        });
    question.hint = "The path of the folder to fill.";
    frontend.ask(std::move(question));
}

class GemsPanel : public Panel {
public:
    void draw(PanelContext& context, Box box) override {
        if (const auto progress = context.frontend.progress_for(gems_panel_name)) {
            paint_waiting(box, *progress);
            return;
        }
        look(context);
        Strip header = take_header(box);
        if (!known_->driver.is_there()) {
            draw_search_button(context, header, "Search the past");
            paint_hint(
                box,
                known_->has_searched
                    ? "This game does not use the GEMS sound driver."
                    : "This game's code shows no sign of the GEMS sound driver.\n\nA search of "
                      "the past would find its first command.");
            return;
        }
        for (const auto& [text, samples] : {std::pair{"Commands", false}, {"Samples", true}}) {
            const ButtonLook tab{.text = text, .lit = samples == shows_samples_};
            if (flat_button(text, tab, header.take_left(tab.width()))) {
                shows_samples_ = samples;
            }
        }
        if (shows_samples_) {
            draw_samples(context, header, box);
        } else {
            draw_commands(context, header, box);
        }
    }

private:
    // A job shares it, since the panel may go first.
    struct Knowledge {
        sound::GemsDriver driver;
        sound::GemsLog log;
        bool has_searched = false;
    };

    void look(PanelContext& context) {
        const debugger::Session& session = context.session;
        const Player& player = session.player();
        if (std::exchange(past_revision_, session.past_revision()) != session.past_revision()) {
            *known_ = {.driver = sound::gems_in_rom(player.machine()), .log = {}};
        }
        if (const auto banks = sound::banks_in_ring(player.machine())) {
            known_->driver.banks = banks;
        }
        if (known_->driver.is_there() && !session.progress()) {
            known_->log.follow(session);
        }
    }

    void search(PanelContext& context) {
        context.frontend.start_job(gems_panel_name, "Looking for GEMS commands",
                                   [known = known_](debugger::Past& past) {
                                       known->driver = sound::find_gems(past);
                                       if (known->driver.is_there()) {
                                           known->log.fill(past);
                                       }
                                       known->has_searched = true;
                                   });
    }

    void draw_search_button(PanelContext& context, Strip& header, const char* text) {
        const ButtonLook button{.text = text, .tip = "Replays the past, and pauses the game"};
        if (flat_button("search", button, header.take_right(button.width()))) {
            search(context);
        }
    }

    void draw_commands(PanelContext& context, Strip header, const Box& box) {
        if (!known_->log.lacks_earlier()) {
            has_offered_ = false;
            draw_return_button(context, header);
        } else if (context.stopped && !context.session.progress() &&
                   !std::exchange(has_offered_, true)) {
            search(context);
        } else {
            draw_search_button(context, header, "Find earlier ones");
        }
        const std::vector<sound::SentCommand>& commands = known_->log.commands();
        if (commands.empty()) {
            paint_hint(
                box, std::string{"Commands appear here as the game sends them to GEMS."} +
                         (known_->log.lacks_earlier() ? " Earlier ones are found once it is paused."
                                                      : ""));
            return;
        }
        const s64 count = std::ssize(commands);
        if (command_list_.is_at_end() && std::exchange(listed_, count) != count) {
            command_list_.keep_in_sight(count - 1);
        }
        command_list_.follow_keys(context.input, count);
        bool goes = context.input.pressed(SDLK_RETURN);
        for (const Row& row : command_list_.lay_out(context.input, box, count)) {
            paint_command(row, commands[row.index], context.session.present());
            goes |= row.clicked && context.input.double_clicked;
            if (row.right_clicked) {
                ImGui::OpenPopup("menu");
            }
        }
        if (command_list_.selected < 0) {
            return;
        }
        const sound::SentCommand& sent = commands[command_list_.selected];
        if (goes) {
            go_to_sender(context, sent, sent.sender());
        }
        if (begin_menu(context.input, "menu")) {
            draw_command_menu(context, sent);
            end_menu();
        }
    }

    static void go_to_sender(PanelContext& context, const sound::SentCommand& sent,
                             const debugger::StackEntry& entry) {
        context.frontend.travel_to(sent.site, {Space::M68k, entry.address});
        context.desk.show_code(context.session, {Space::M68k, entry.address});
    }

    static std::string caller_name(const debugger::StackEntry& entry) {
        return place_name(Processor::M68k, entry.address, entry.label);
    }

    static void paint_command(const Row& row, const sound::SentCommand& sent,
                              const Moment& present) {
        const bool is_to_come = present.is_before(sent.site.moment);
        const std::string values = sent.command.arguments_text();
        const std::string sender = caller_name(sent.sender());
        Pen pen{row.box};
        pen.write(fmt::format("{:>5} ", sent.site.frame), colour::faint);
        pen.write_last(first_letters(sender, pen.room() / 3),
                       is_to_come ? colour::faint : colour::green);
        pen.write(sent.command.name(), is_to_come ? colour::faint : colour::text);
        pen.skip(2);
        pen.write(values, is_to_come ? colour::faint : colour::muted);
        if (row.hovered) {
            show_tip(fmt::format("{}{}{}\nSent by {} in frame {}. A double click goes there.",
                                 sent.command.name(), values.empty() ? "" : ": ", values, sender,
                                 sent.site.frame));
        }
    }

    static void draw_command_menu(PanelContext& context, const sound::SentCommand& sent) {
        label("Go to that moment, in", Font::Small, colour::muted);
        int id = 0;
        for (const debugger::StackEntry& entry : sent.site.stack) {
            if (menu_choice(id++, caller_name(entry), &entry == &sent.sender())) {
                go_to_sender(context, sent, entry);
            }
        }
        const auto banks = sent.command.banks();
        for (std::size_t index = 0; banks && index < banks->addresses.size(); ++index) {
            if (index == 0) {
                ImGui::Separator();
            }
            if (menu_choice(id++, fmt::format("Show the {} in memory", gems::Banks::names[index]),
                            false)) {
                context.desk.show_memory({Space::M68k, banks->addresses[index]});
            }
        }
    }

    void draw_samples(PanelContext& context, Strip header, Box box) {
        if (!known_->driver.banks) {
            draw_search_button(context, header, "Search the past");
            paint_hint(box, "The game has not been seen to tell GEMS where its samples are.");
            return;
        }
        const std::pair source{known_->driver.banks->samples(), context.session.revision()};
        if (std::exchange(read_from_, source) != source) {
            samples_ = sound::gems_samples(context.session.inspector(), source.first);
            outlined_ = -1;
        }
        if (!samples_) {
            paint_hint(box, "The game has no samples: " + samples_.error().message + '.');
            return;
        }
        const s64 count = std::ssize(*samples_);
        sample_list_.selected = std::clamp<s64>(sample_list_.selected, 0, count - 1);
        sample_list_.follow_keys(context.input, count);
        const gems::Sample& sample = (*samples_)[sample_list_.selected];
        const ButtonLook all{.text = "Save all…"};
        const ButtonLook one{
            .text = "Save…", .tip = "As WAV, at its rate (Enter)", .enabled = sample.size != 0};
        if (flat_button("all", all, header.take_right(all.width()))) {
            ask_to_save_samples(context.frontend, *samples_);
        }
        if (flat_button("one", one, header.take_right(one.width())) ||
            (one.enabled && context.input.pressed(SDLK_RETURN))) {
            ask_to_save_sample(context.frontend, sample);
        }
        const float wave_height = std::round(box.size.y / 4);
        box.size.y -= wave_height;
        paint_wave(context,
                   {{box.corner.x + points(6), box.at(0, 1).y},
                    {box.size.x - points(12), wave_height - points(6)}},
                   sample);
        for (const Row& row : sample_list_.lay_out(context.input, box, count)) {
            paint_sample(row, (*samples_)[row.index], context.session.player().sample_rate());
            if (row.right_clicked) {
                ImGui::OpenPopup("sample");
            }
        }
        if (begin_menu(context.input, "sample")) {
            draw_sample_menu(context, (*samples_)[sample_list_.selected]);
            end_menu();
        }
    }

    static void paint_sample(const Row& row, const gems::Sample& sample, double fm_rate) {
        Pen pen{row.box};
        pen.write(fmt::format("{:>3}  ", sample.number), colour::muted);
        if (sample.size == 0) {
            pen.write("empty", colour::faint);
            return;
        }
        pen.write(debugger::address_text({Space::M68k, sample.data}), colour::green);
        pen.write(fmt::format("{:>7} Hz{:>7.2f} s", sample.rate(fm_rate), sample.seconds(fm_rate)));
        pen.write(fmt::format("  {}-bit{}", sample.is_four_bit() ? 4 : 8,
                              sample.loop_size != 0 ? ", loops" : ""),
                  colour::muted);
    }

    void paint_wave(const PanelContext& context, const Box& box, const gems::Sample& sample) {
        constexpr std::size_t parts = 256;
        if (std::exchange(outlined_, sample.number) != sample.number) {
            outline_ =
                sound::outline_of(sound::sample_levels(context.session.inspector(), sample), parts);
        }
        fill(box, colour::panel, points(4));
        for (std::size_t part = 0; part < outline_.size(); ++part) {
            const auto [lowest, highest] = outline_[part];
            const bool loops = part * sample.size >= parts * (sample.size - sample.loop_size);
            const ImVec2 corner =
                box.at(static_cast<float>(part) / parts, static_cast<float>(255 - highest) / 256);
            fill({corner,
                  {box.size.x / parts, std::max(box.size.y * (highest - lowest) / 256, 1.0F)}},
                 loops ? colour::gold : colour::orange);
        }
    }

    static void draw_sample_menu(PanelContext& context, const gems::Sample& sample) {
        if (ImGui::MenuItem("Show its entry in memory")) {
            context.desk.show_memory({Space::M68k, sample.entry});
        }
        if (sample.size == 0) {
            return;
        }
        const Location data{Space::M68k, sample.data};
        if (ImGui::MenuItem("Show its data in memory")) {
            context.desk.show_memory(data);
        }
        if (ImGui::MenuItem("Save it as WAV…", "Enter")) {
            ask_to_save_sample(context.frontend, sample);
        }
        ImGui::Separator();
        inquiry_menu_items(context, debugger::Holder::memory(data, 1));
        watchpoint_menu_items(context, data, 1);
    }

    std::shared_ptr<Knowledge> known_ = std::make_shared<Knowledge>();
    std::optional<u64> past_revision_;  // a reload raises it too
    bool shows_samples_ = false;
    bool has_offered_ = false;  // a search, which the user may have cancelled
    RowList command_list_;
    s64 listed_ = 0;
    RowList sample_list_;
    std::optional<std::pair<u32, u64>> read_from_;  // the table, and the session's revision
    Result<std::vector<gems::Sample>> samples_;
    s64 outlined_ = -1;
    std::vector<std::pair<u8, u8>> outline_;
};

}  // namespace

std::unique_ptr<Panel> make_gems_panel() {
    return std::make_unique<GemsPanel>();
}

}  // namespace scarab::ui
