#include <fmt/core.h>

#include "ui/panels/panel.hpp"
#include "ui/panels/registry.hpp"
#include "ui/panels/transcript.hpp"

namespace scarab::ui {

namespace {

ImU32 colour_of_entry(const debugger::LogEntry& entry) {
    switch (entry.source) {
        case debugger::LogEntry::Source::Breakpoint: return colour::gold;
        case debugger::LogEntry::Source::Notice: return colour::muted;
        case debugger::LogEntry::Source::Warning:
        case debugger::LogEntry::Source::ScriptError: return colour::red;
        default: return colour::text;
    }
}

class LogPanel : public Panel {
public:
    void update(PanelContext& context) override {
        for (const debugger::LogEntry& entry : context.session.log().entries_after(last_)) {
            transcript_.add(entry.text, colour_of_entry(entry),
                            fmt::format("frame {:<6} ", entry.frame), entry.frame);
        }
    }

    void draw(PanelContext& context, Box box) override {
        transcript_.dim_after(context.session.is_in_the_past()
                                  ? std::optional{context.session.inspector().beam().frame}
                                  : std::nullopt);
        transcript_.scroll_by_pages(context.input.step(SDLK_PAGEUP, SDLK_PAGEDOWN));
        if (transcript_.draw(
                context.input, below_margin(box),
                "What the game prints through KDebug appears here. So does a "
                "breakpoint's message: give one a message to log instead of stopping.")) {
            context.session.log().clear();
        }
    }

private:
    Transcript transcript_;
    u64 last_ = 0;
};

}  // namespace

std::unique_ptr<Panel> make_log_panel() {
    return std::make_unique<LogPanel>();
}

}  // namespace scarab::ui
