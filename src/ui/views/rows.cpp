#include "ui/views/rows.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace scarab::ui {

namespace {

constexpr float rows_per_wheel_notch = 3;

bool starts_letter(char byte) {
    return (byte & 0xC0) != 0x80;
}

ImU32 colour_of_token(Token::Kind kind, Language language) {
    switch (kind) {
        case Token::Kind::Keyword: return language == Language::C ? colour::blue : colour::text;
        case Token::Kind::Register: return colour::blue;
        case Token::Kind::Number: return colour::violet;
        case Token::Kind::Name: return language == Language::C ? colour::text : colour::green;
        case Token::Kind::Text: return colour::gold;
        case Token::Kind::Comment: return colour::comment;
        default: return colour::muted;
    }
}

float scroll_bar_width() {
    return points(10);
}

}  // namespace

ImVec2 cell_size() {
    return {text_size("0000000000000000").x / 16, points(17)};
}

int count_letters(std::string_view text) {
    return static_cast<int>(std::ranges::count_if(text, starts_letter));
}

std::string_view first_letters(std::string_view text, int count) {
    std::size_t end = 0;
    while (end < text.size() && (!starts_letter(text[end]) || count-- > 0)) {
        ++end;
    }
    return text.substr(0, end);
}

std::vector<std::string_view> wrapped(std::string_view text, int columns) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        std::size_t end = first_letters(text, std::max(columns, 1)).size();
        if (const std::size_t blank = text.rfind(' ', end);
            end < text.size() && blank != std::string_view::npos && blank > 0) {
            end = blank;
        }
        lines.push_back(text.substr(0, end));
        text.remove_prefix(std::min(text.find_first_not_of(' ', end), text.size()));
    }
    return lines;
}

Pen::Pen(const Box& row)
    : row_{row}, cell_{cell_size()}, columns_{static_cast<int>(row.size.x / cell_.x) - 1} {}

Box Pen::write(std::string_view text, ImU32 colour) {
    const int count = std::min(count_letters(text), std::max(room(), 0));
    const Box box = cells(column_, count);
    const bool cut = count < count_letters(text);
    if (count > 0) {
        paint_text(*ImGui::GetWindowDrawList(), {box.corner.x, box.corner.y + points(1)}, {},
                   colour, cut ? std::string{first_letters(text, count - 1)} + "…" : text);
    }
    cut_ |= cut;
    column_ += count;
    return box;
}

void Pen::write_label(std::string_view label, ImU32 colour) {
    const std::size_t plus = std::min(label.rfind('+'), label.size());
    const int kept = std::min(count_letters(label.substr(plus)), std::max(room(), 0) / 2);
    columns_ -= kept;
    write(label.substr(0, plus), colour);
    columns_ += kept;
    write(label.substr(plus), colour);
}

void Pen::write_code(std::string_view text, Language language, Processor cpu, int skipped) {
    const std::size_t start = first_letters(text, skipped).size();
    const bool cut = count_letters(text.substr(start)) > room();
    const std::size_t end =
        cut ? start + first_letters(text.substr(start), room() - 1).size() : text.size();
    for (const Token& token : tokens_of(text.substr(0, end), language, cpu)) {
        const auto at = static_cast<std::size_t>(token.text.data() - text.data());
        const std::size_t hidden = std::min(start - std::min(start, at), token.text.size());
        write(token.text.substr(hidden), colour_of_token(token.kind, language));
    }
    if (cut) {
        write("……", colour::muted);
    }
}

void Pen::write_last(std::string_view text, ImU32 colour) {
    const int count = std::min(count_letters(text), std::max(room(), 0));
    const int column = std::exchange(column_, columns_ - count);
    write(text, colour);
    column_ = column;
    columns_ -= count > 0 ? count + 1 : 0;
}

void Pen::tab(int column) {
    column_ = std::max(column, column_ + 1);
}

Box Pen::cells(int column, int count) const {
    return {{row_.corner.x + static_cast<float>(column + 1) * cell_.x, row_.corner.y},
            {static_cast<float>(count) * cell_.x, row_.size.y}};
}

RowArea::RowArea(const Box& box)
    : box_{box},
      row_height_{cell_size().y},
      rows_{std::max(1, static_cast<int>((box.size.y - points(2)) / row_height_))} {}

int RowArea::columns() const {
    return Pen{{box_.corner, {box_.size.x - scroll_bar_width(), row_height_}}}.room();
}

Row RowArea::row(int place, s64 index) const {
    const Box box{{box_.corner.x, box_.corner.y + static_cast<float>(place) * row_height_},
                  {box_.size.x - scroll_bar_width(), row_height_}};
    const bool hovered = pointer_in(box);
    return {index, box, hovered, hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left),
            hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Right)};
}

int RowArea::wheel(float& rest) const {
    const ImGuiIO& io = ImGui::GetIO();
    rest -= pointer_in(box_) && !io.KeyShift ? io.MouseWheel * rows_per_wheel_notch : 0;
    const auto whole = static_cast<int>(rest);
    rest -= static_cast<float>(whole);
    return whole;
}

std::optional<s64> RowArea::scroll_bar(s64 first, s64 shown, s64 total) const {
    if (shown >= total || box_.size.y < points(24)) {
        return std::nullopt;
    }
    const Box track = anchored(box_.at(1, 0), {1, 0}, {scroll_bar_width(), box_.size.y});
    const auto last = static_cast<double>(total - shown);
    const float length = std::max(points(20), track.size.y * shown / total);
    const float travel = std::max(track.size.y - length, 1.0F);
    const float start = track.corner.y + static_cast<float>(std::min(first / last, 1.0)) * travel;
    ImGui::SetCursorScreenPos(track.corner);
    ImGui::InvisibleButton("scroll", track.size);
    const bool dragged = ImGui::IsItemActive();
    fill({{track.corner.x + points(2), start}, {points(6), length}},
         dragged || ImGui::IsItemHovered() ? colour::muted : colour::line, points(3));

    // Where the thumb was grasped. A press beside it brings its middle to the pointer.
    float& grip = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("scroll"));
    const float pointer = ImGui::GetMousePos().y;
    if (ImGui::IsItemActivated()) {
        grip = pointer >= start && pointer < start + length ? pointer - start : length / 2;
    }
    if (!dragged || std::abs(pointer - grip - start) < 0.5F) {
        return std::nullopt;
    }
    return std::llround(std::clamp((pointer - grip - track.corner.y) / travel, 0.0F, 1.0F) * last);
}

std::vector<Row> RowList::lay_out(const Input& input, const Box& box, s64 count) {
    const RowArea area{box};
    page_ = area.rows();
    selected = std::min(selected, count - 1);
    first_ = area.scroll_bar(first_, page_, count).value_or(first_) + area.wheel(wheel_rest_);
    if (const auto wanted = std::exchange(wanted_, std::nullopt)) {
        const int margin = wanted->with_context ? std::min(3, page_ / 3) : 0;
        const s64 nearest = std::clamp(first_, wanted->index - page_ + 1 + margin, wanted->index);
        first_ = wanted->with_context && nearest != first_ ? wanted->index - page_ / 3 : nearest;
    }
    first_ = std::max<s64>(std::min(first_, count - page_), 0);
    at_end_ = first_ + page_ >= count;

    std::vector<Row> rows;
    for (int place = 0; place < page_ && first_ + place < count; ++place) {
        rows.push_back(area.row(place, first_ + place));
        selected = rows.back().clicked || rows.back().right_clicked ? rows.back().index : selected;
    }
    for (const Row& row : rows) {
        if (row.index == selected) {
            paint_selection(row.box, input.has_keys);
        }
    }
    return rows;
}

bool RowList::follow_keys(const Input& input, s64 count) {
    const s64 moved = input.rows_moved(page_);
    if (moved == 0 || count == 0) {
        return false;
    }
    selected = std::clamp<s64>(selected < 0 ? first_ : selected + moved, 0, count - 1);
    keep_in_sight(selected);
    return true;
}

void paint_selection(const Box& box, bool has_keys) {
    fill(box, has_keys ? colour::raised : colour::panel);
}

}  // namespace scarab::ui
