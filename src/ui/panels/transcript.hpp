// Text that grows at its end, wrapped to a panel's width.
#pragma once

#include <deque>
#include <string>

#include "ui/views/rows.hpp"

namespace scarab::ui {

class Transcript {
public:
    // `text` may have several lines. `margin` stands before the first, in a column of its own.
    void add(std::string_view text, ImU32 colour, std::string_view margin = "");
    void scroll_to_end() { follows_ = true; }
    void scroll_by_pages(int count);
    // It stays at the end unless it has been scrolled away. Returns whether the user cleared it.
    bool draw(Input& input, const Box& box, std::string_view hint);

private:
    struct Entry {
        std::string margin;
        std::string text;
        ImU32 colour;
    };
    struct WrappedLine {
        const Entry* entry;
        std::string_view text;
    };

    void wrap(const Entry& entry);
    [[nodiscard]] bool draw_menu();

    std::deque<Entry> entries_;
    std::deque<WrappedLine> lines_;
    int columns_ = 80;
    bool follows_ = true;
    RowList list_;
};

}  // namespace scarab::ui
