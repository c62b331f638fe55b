#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "debugger/video/vram_map.hpp"
#include "ui/panels/picture/video_panel.hpp"
#include "ui/panels/registry.hpp"
#include "ui/views/image_view.hpp"

namespace scarab::ui {

namespace {

class VramMapPanel : public VideoPanel {
public:
    VramMapPanel() : VideoPanel{8, 2} {}

    void draw(PanelContext& context, Box box) override {
        if (refresh(context)) {
            map_ = video::vram_map_of(state);
            ranges_ = map_.ranges();
            list_entries();
        }
        Strip header = take_header(box);
        if (draw_export_button(header, "Save the map as an indexed PNG")) {
            ask_to_export(context.frontend, "vram-map", map_.picture());
        }
        const std::size_t overlaps = entries_.size() - video::all_uses.size();
        paint_footnote(header.rest(),
                       overlaps == 0
                           ? "Nothing overlaps"
                           : fmt::format("{} overlap{}", overlaps, overlaps == 1 ? "" : "s"),
                       overlaps == 0 ? colour::muted : colour::red);

        Strip columns{box};
        const Box legend = columns.take_right(std::min(cell_size().x * 31, box.size.x / 2));
        draw_map(context, columns.rest(), draw_legend(context, legend));
        if (begin_menu(context.input, "menu")) {
            draw_menu(context);
            end_menu();
        }
    }

private:
    static constexpr u32 block_size = video::VramMap::block_size;
    static constexpr u32 row_size = video::VramMap::blocks_in_row * block_size;
    static constexpr u32 row_count = vdp::vram_size / row_size;

    // A use, or an overlap.
    struct Entry {
        video::Uses uses;
        std::optional<u32> address;
        u32 size = 0;

        [[nodiscard]] bool covers(const video::VramRange& range) const {
            return uses.overlap() ? range.address == address : (range.uses.flags & uses.flags) != 0;
        }
    };

    void list_entries() {
        entries_.clear();
        for (const video::Use use : video::all_uses) {
            entries_.push_back({video::Uses::only(use), map_.address_of(use), map_.size_of(use)});
        }
        for (const video::VramRange& range : map_.overlaps()) {
            entries_.push_back({range.uses, range.address, range.size});
        }
    }

    // Gives the entry under the pointer, or null.
    const Entry* draw_legend(PanelContext& context, const Box& box) {
        const Entry* pointed = nullptr;
        const bool moved = rows_.follow_keys(context.input, std::ssize(entries_));
        for (const Row& row : rows_.lay_out(context.input, box, std::ssize(entries_))) {
            const Entry& entry = entries_[row.index];
            Pen pen{row.box};
            fill(anchored(pen.cells(0, 1).at(0.5F, 0.5F), {0.5F, 0.5F}, points(9, 9)),
                 paint_of(entry.uses.colour()));
            pen.skip(2);
            pen.write_last(fmt::format("{:5}", entry.size), colour::muted);
            pen.write_last(entry.address ? fmt::format("${:04X}", *entry.address) : "",
                           colour::text);
            pen.write(entry.uses.overlap() ? "Overlap" : entry.uses.text(),
                      entry.uses.overlap() ? colour::red
                      : entry.size == 0    ? colour::faint
                                           : colour::text);
            if (row.hovered) {
                pointed = &entry;
                show_tip(fmt::format("{}: {} bytes in use", entry.uses.text(), entry.size));
            }
            if (entry.address &&
                (row.clicked || row.right_clicked || (moved && row.index == rows_.selected))) {
                selected_ = entry.address;
                follow_clicks(context, row.hovered);
            }
        }
        if (selected_ && context.input.pressed(SDLK_RETURN)) {
            show_in_viewer(context);
        }
        return pointed;
    }

    void draw_map(PanelContext& context, const Box& room, const Entry* singled_out) {
        const float margin = cell_size().x * 6;
        const ImVec2 block{std::max((room.size.x - margin) / video::VramMap::blocks_in_row, 1.0F),
                           std::max(std::floor((room.size.y - points(10)) / row_count), 2.0F)};
        const Box whole{{room.corner.x + std::round(margin), room.corner.y + points(2)},
                        {block.x * video::VramMap::blocks_in_row, block.y * row_count}};
        const auto box_of = [&](u32 address, u32 size) {
            const u32 column = address % row_size / block_size;
            const u32 row = address / row_size;
            const u32 blocks = size / block_size;
            return Box{{whole.corner.x + column * block.x, whole.corner.y + row * block.y},
                       {blocks * block.x, block.y - 1}};
        };
        for (const video::VramRange& range : ranges_) {
            const bool is_dim = singled_out != nullptr && !singled_out->covers(range);
            const ImU32 paint = faded(paint_of(range.uses.colour()), is_dim ? 0.2F : 1);
            for (u32 at = range.address, end = at + range.size; at < end;) {
                const u32 size = std::min(end - at, row_size - at % row_size);
                fill(box_of(at, size), paint);
                at += size;
            }
        }
        for (u32 address = 0; address < vdp::vram_size;
             address += row_size * (block.y * 4 < cell_size().y ? 8 : 4)) {
            paint_text(*ImGui::GetWindowDrawList(),
                       {room.corner.x + cell_size().x, box_of(address, 0).corner.y - points(3)}, {},
                       colour::faint, fmt::format("{:04X}", address));
        }
        if (selected_) {
            const Box box = box_of(*selected_, block_size);
            ImGui::GetWindowDrawList()->AddRect({box.corner.x - 2, box.corner.y - 2},
                                                {box.at(1, 1).x + 2, box.at(1, 1).y + 2},
                                                colour::text, 0, 0, 2.0F);
        }
        if (pointer_in(whole)) {
            const ImVec2 place = ImGui::GetMousePos();
            const auto column = static_cast<u32>((place.x - whole.corner.x) / block.x);
            const auto row = static_cast<u32>((place.y - whole.corner.y) / block.y);
            follow_pointer(context, (row * row_size + column * block_size) % vdp::vram_size);
        }
    }

    void follow_pointer(PanelContext& context, u32 address) {
        const auto range =
            std::ranges::upper_bound(ranges_, address, {}, &video::VramRange::address)[-1];
        show_tip(fmt::format(
            "{}, tile ${:03X}\n{}{}, ${:04X} to ${:04X}", vram_address_text(address),
            address / video::tile_size(state.registers), range.uses.text(),
            range.uses.overlap() ? " overlap" : "", range.address, range.address + range.size - 1));
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) ||
            ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
            selected_ = address;
            rows_.selected = -1;
            follow_clicks(context, true);
        }
    }

    void follow_clicks(PanelContext& context, bool hovered) {
        if (hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
            ImGui::OpenPopup("menu");
        } else if (hovered && context.input.double_clicked) {
            show_in_viewer(context);
        }
    }

    void show_in_viewer(PanelContext& context) const {
        using enum video::Use;
        const video::Uses uses = map_.blocks[*selected_ / block_size];
        if (uses.has(SpriteTable)) {
            show_sprite(context.desk,
                        static_cast<int>((*selected_ - *map_.address_of(SpriteTable)) / 8));
        } else if (uses.has(ScrollTable)) {
            context.desk.show_memory({Space::Vram, *selected_});
        } else if (uses.has(PlaneA) || uses.has(PlaneB) || uses.has(Window)) {
            show_cell(context.desk, *selected_);
        } else {
            show_tile(context.desk, *selected_);
        }
    }

    void draw_menu(PanelContext& context) const {
        video_memory_menu_items(context, {Space::Vram, *selected_}, block_size);
        if (ImGui::MenuItem("Show in its viewer", "Enter")) {
            show_in_viewer(context);
        }
    }

    video::VramMap map_;
    std::vector<video::VramRange> ranges_;
    std::vector<Entry> entries_;
    RowList rows_;
    std::optional<u32> selected_;
};

}  // namespace

std::unique_ptr<Panel> make_vram_map_panel() {
    return std::make_unique<VramMapPanel>();
}

}  // namespace scarab::ui
