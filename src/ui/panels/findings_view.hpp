// Findings as rows, in which each link takes the game to its moment.
#pragma once

#include "ui/panels/panel.hpp"
#include "ui/workspace/findings.hpp"

namespace scarab::ui {

class FindingsView {
public:
    // Findings with another title or length start again from the top.
    void draw(PanelContext& context, const Box& box, const Findings& findings);

private:
    struct Line {
        enum class Kind : u8 { Gap, Heading, Viewers, Link, Quote, Caller, Words };

        Kind kind = Kind::Words;
        std::size_t finding = 0;
        std::string_view text{};  // of a source line, or of words
        std::size_t caller = 0;   // an index into the site's stack

        [[nodiscard]] bool is_stop() const { return kind == Kind::Link || kind == Kind::Caller; }
    };

    [[nodiscard]] static std::vector<Line> lines_of(const PanelContext& context,
                                                    const Findings& findings, float width);
    // Before each heading, if all still fits in that many rows.
    static void add_gaps(std::vector<Line>& lines, int rows);
    [[nodiscard]] bool follow_keys(const Input& input, const std::vector<Line>& lines);
    static void paint(const PanelContext& context, const Row& row, const Line& line,
                      const Finding& finding);
    void draw_menu(PanelContext& context, const Findings& findings, const std::vector<Line>& lines);
    [[nodiscard]] static Location code_of(const Line& line, const debugger::Site& site);

    RowList list_;
    std::optional<std::size_t> chosen_;  // a line that is a stop
    std::pair<std::string, std::size_t> shown_;
};

inline constexpr const char* link_note = "A link goes to that moment";

// The button that leads out of the past, at the right of a header, while the game is there.
void draw_return_button(PanelContext& context, Strip& header);
// In place of findings that are still being looked for.
void paint_waiting(const Box& box, const debugger::Progress& progress);

}  // namespace scarab::ui
