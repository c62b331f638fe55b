#include "cli/debug/line_editor.hpp"

#ifdef SCARAB_HAS_LIBEDIT

#include <fmt/core.h>
#include <histedit.h>

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <cstdlib>

#include "base/platform/standard_streams.hpp"
#include "base/text.hpp"
#include "cli/debug/history_file.hpp"
#include "cli/interruption.hpp"

namespace scarab::cli {

namespace {

std::string candidates_text(std::span<const std::string> words, std::size_t screen_width) {
    constexpr std::size_t most_shown = 100;
    const auto shown = words.first(std::min(words.size(), most_shown));
    const std::size_t width = std::ranges::max(shown, {}, &std::string::size).size() + 2;
    const std::size_t columns = std::max<std::size_t>(1, (screen_width - 1) / width);
    std::string text;
    for (std::size_t i = 0; i < shown.size(); ++i) {
        text += fmt::format("{}{:<{}}", i % columns == 0 ? "\n" : "", shown[i], width);
    }
    return text + (shown.size() < words.size() ? "\nand more\n" : "\n");
}

// libedit's own read sleeps through a Ctrl+C that came just before it.
int read_key(EditLine* editor, wchar_t* key) {
    using platform::InputWait;
    constexpr std::chrono::milliseconds patience{100};
    for (InputWait wait = InputWait::TimedOut; wait != InputWait::Ready;) {
        if (Interruption::requested()) {
            errno = EINTR;
            return -1;
        }
        wait = platform::wait_for_input(patience);
        // Resized, or back from Ctrl+Z.
        if (wait == InputWait::Signalled && !Interruption::requested()) {
            el_set(editor, EL_REFRESH);
        }
    }
    el_wset(editor, EL_GETCFN, EL_BUILTIN_GETCFN);
    const int count = el_wgetc(editor, key);
    el_wset(editor, EL_GETCFN, read_key);
    return count;
}

class LineEditor : public LineSource {
public:
    LineEditor(std::string prompt, std::filesystem::path history_file,
               const debugger::Console& console)
        : prompt_{std::move(prompt)}, history_file_{std::move(history_file)}, console_{console} {
        HistEvent event;
        history(history_.get(), &event, H_SETSIZE, history_length);
        history(history_.get(), &event, H_SETUNIQUE, 1);
        for (const std::string& line : read_history(history_file_)) {
            history(history_.get(), &event, H_ENTER, line.c_str());
        }
        EditLine* editor = editor_.get();
        el_set(editor, EL_CLIENTDATA, this);
        el_set(editor, EL_EDITOR, "emacs");
        el_set(editor, EL_SIGNAL, 1);
        el_wset(editor, EL_GETCFN, read_key);
        el_set(editor, EL_HIST, history, history_.get());
        el_set(
            editor, EL_PROMPT, +[](EditLine* of) { return owner(of).prompt_.data(); });
        el_set(
            editor, EL_ADDFN, "complete", "Complete the word",
            +[](EditLine* of, int /*key*/) { return owner(of).complete(); });
        el_set(editor, EL_BIND, "^I", "complete", nullptr);
        el_set(editor, EL_BIND, "^R", "em-inc-search-prev", nullptr);
        el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", nullptr);
        el_set(editor, EL_BIND, "\\e[3~", "ed-delete-next-char", nullptr);
        el_source(editor, nullptr);
    }

    std::optional<std::string> read_line() override {
        int count = 0;
        // Before the prompt shows, or else the terminal would swallow a quick Ctrl+D.
        el_set(editor_.get(), EL_PREP_TERM, 1);
        const char* typed = el_gets(editor_.get(), &count);
        std::clearerr(screen_);  // Ctrl+C may have cut an echo short
        if (typed == nullptr || Interruption::requested()) {
            std::fputs("\n", screen_);
            return std::nullopt;
        }
        const std::string line{LineReader{typed}.next().value_or("")};
        if (!trimmed(line).empty() && line.size() <= debugger::Console::longest_line) {
            remember(line);
        }
        return line;
    }

private:
    static LineEditor& owner(EditLine* editor) {
        void* data = nullptr;
        el_get(editor, EL_CLIENTDATA, &data);
        return *static_cast<LineEditor*>(data);
    }

    void remember(const std::string& line) {
        HistEvent event;
        history(history_.get(), &event, H_ENTER, line.c_str());
        if (const auto added = add_to_history(history_file_, line);
            !added && !std::exchange(warned_, true)) {
            fmt::print(stderr, "warning: {}\n", added.error().message);
        }
    }

    // Fills in what the candidates share, or else lists them.
    unsigned char complete() {
        const LineInfo& info = *el_line(editor_.get());
        const std::string line{info.buffer, info.cursor};
        const std::string word = line.substr(line.find_last_of(" \t") + 1);
        const std::vector<std::string> words = console_.complete(line);
        if (words.empty()) {
            return CC_ERROR;
        }
        if (const auto filling = debugger::word_filling(line, words)) {
            el_deletestr(editor_.get(), static_cast<int>(std::mbstowcs(nullptr, word.c_str(), 0)));
            el_insertstr(editor_.get(), filling->c_str());
            return CC_REFRESH;
        }
        int screen_width = 80;
        el_get(editor_.get(), EL_GETTC, "co", &screen_width, nullptr);
        std::fputs(candidates_text(words, screen_width).c_str(), screen_);
        return CC_REDISPLAY;
    }

    std::string prompt_;
    std::filesystem::path history_file_;
    const debugger::Console& console_;
    bool warned_ = false;
    // The prompt stays out of output that is redirected.
    std::FILE* screen_ = platform::is_terminal(stdout) ? stdout : stderr;
    std::unique_ptr<History, void (*)(History*)> history_{history_init(), history_end};
    std::unique_ptr<EditLine, void (*)(EditLine*)> editor_{
        el_init("scarab", stdin, screen_, stderr), el_end};
};

}  // namespace

std::unique_ptr<LineSource> open_line_editor(std::string prompt,
                                             const std::filesystem::path& history,
                                             const debugger::Console& console) {
    std::setlocale(LC_CTYPE, "");
    return std::make_unique<LineEditor>(std::move(prompt), history, console);
}

}  // namespace scarab::cli

#else

namespace scarab::cli {

std::unique_ptr<LineSource> open_line_editor(std::string prompt,
                                             const std::filesystem::path& /*history*/,
                                             const debugger::Console& /*console*/) {
    return std::make_unique<PlainInput>(std::move(prompt));
}

}  // namespace scarab::cli

#endif
