// Rows of monospace text: painting one, and scrolling through any number. `Font::Mono` must be set.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "ui/views/controls.hpp"
#include "ui/workspace/syntax.hpp"

namespace scarab::ui {

// Of one letter in a row.
[[nodiscard]] ImVec2 cell_size();
[[nodiscard]] int count_letters(std::string_view text);
[[nodiscard]] std::string_view first_letters(std::string_view text, int count);

// In lines of at most `columns` letters, broken at blanks where that can be done.
[[nodiscard]] std::vector<std::string_view> wrapped(std::string_view text, int columns);

// Writes along a row. What does not fit ends in an ellipsis.
class Pen {
public:
    explicit Pen(const Box& row);

    // Gives the box of what was written.
    Box write(std::string_view text, ImU32 colour = colour::text);
    // Such as "name+$1A", whose name gives way before its offset does.
    void write_label(std::string_view label, ImU32 colour);
    void write_code(std::string_view text, Language language, Processor cpu, int skipped = 0);
    // At the row's end, which then lies before it.
    void write_last(std::string_view text, ImU32 colour);
    // Onwards to that column, or by one if it has been passed.
    void tab(int column);
    void skip(int count) { column_ += count; }

    [[nodiscard]] int room() const { return columns_ - column_; }
    [[nodiscard]] Box cells(int column, int count) const;
    // Whether something did not fit.
    [[nodiscard]] bool was_cut() const { return cut_; }

private:
    Box row_;
    ImVec2 cell_;
    int columns_;
    int column_ = 0;
    bool cut_ = false;
};

struct Row {
    s64 index = 0;
    Box box;
    bool hovered = false;
    bool clicked = false;  // with the left button
    bool right_clicked = false;
};

// A panel's area for rows, with a scroll bar at its right.
class RowArea {
public:
    explicit RowArea(const Box& box);

    [[nodiscard]] int rows() const { return rows_; }
    [[nodiscard]] int columns() const;
    // `place` counts from the top of the area.
    [[nodiscard]] Row row(int place, s64 index) const;
    // How many rows down the wheel has turned. `rest` keeps the fractions.
    [[nodiscard]] int wheel(float& rest) const;
    // Gives the new first position while the bar is dragged.
    [[nodiscard]] std::optional<s64> scroll_bar(s64 first, s64 shown, s64 total) const;

private:
    Box box_;
    float row_height_;
    int rows_;
};

class RowList {
public:
    s64 selected = -1;

    // Scrolls, follows clicks, paints the selection and gives the rows that are in sight.
    std::vector<Row> lay_out(const Input& input, const Box& box, s64 count);
    // Moves the selection. Returns whether a key did.
    bool follow_keys(const Input& input, s64 count);
    // These take effect in the next `lay_out`.
    void keep_in_sight(s64 index) { wanted_ = {index, false}; }
    void reveal(s64 index) { wanted_ = {index, true}; }
    void scroll_by(s64 count) { first_ += count; }

    [[nodiscard]] int page() const { return page_; }
    [[nodiscard]] bool is_at_end() const { return at_end_; }

private:
    struct Wanted {
        s64 index;
        bool with_context;
    };

    s64 first_ = 0;
    int page_ = 1;
    bool at_end_ = true;
    float wheel_rest_ = 0;
    std::optional<Wanted> wanted_;
};

void paint_selection(const Box& box, bool has_keys);

}  // namespace scarab::ui
