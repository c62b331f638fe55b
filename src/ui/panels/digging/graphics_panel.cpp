// Any memory or unpacked block as tiles or as a map. Only the bands in sight are drawn.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "ui/panels/digging/shared_controls.hpp"
#include "ui/panels/registry.hpp"
#include "ui/views/image_view.hpp"

namespace scarab::ui::digging {

namespace {

class GraphicsPanel : public Panel {
public:
    void draw(PanelContext& context, Box box) override {
        if (material_.spot.size == 0) {
            show({rom_spot(context.session.inspector())}, 0);
            tiles_ = vram_material(context.session.inspector());
        }
        take_wanted(context);
        draw_header(context, take_header(box));
        const Strip footer = take_footer(box);
        scroll(context.input, box);
        refresh(context.session.inspector());
        const ImageView::Pointer pointer = view_.draw(context.input, box);
        draw_selection(pointer);
        draw_footer(context, footer, pointer.hovered ? place_at(pointer) : chosen_);
        if (chosen_ && begin_menu(context.input, "menu")) {
            draw_menu(context, *chosen_);
            end_menu();
        }
    }

    [[nodiscard]] const char* note(bool focused) const override {
        return focused ? "Left and Right shift it, [ and ] set the width" : "";
    }

private:
    // What the picture was drawn from.
    struct Drawn {
        Bytes bytes;
        Bytes tiles;
        std::vector<u32> colours;
        SheetLayout layout;

        bool operator==(const Drawn&) const = default;
    };

    // A memory is shown whole, so places are offsets in it or in the block.
    void show(Material material, u32 first) {
        material_ = std::move(material);
        first_ = first;
        chosen_ = anchor_ = std::nullopt;
    }

    void show_memory(const Spot& spot) { show({spot.at(0)}, spot.offset); }

    void set_kind(bool is_map) {
        if (std::exchange(layout_.is_map, is_map) != is_map) {
            std::swap(layout_.columns, other_columns_);
            chosen_ = anchor_ = std::nullopt;
        }
    }

    // Sprites of one size then stand side by side.
    void mark(const MarkedTile& tile) {
        constexpr int sprite_sheet_columns = 16;
        const u32 origin = first_;
        chosen_ = anchor_ = origin + tile.marked;
        first_ = origin + tile.first;
        layout_.tall = tile.rows;
        if (tile.columns * tile.rows > 1) {
            layout_.columns = sprite_sheet_columns / tile.columns * tile.columns;
        } else if (material_.unpacked) {
            first_ -= first_ / layout_.cell_size() % layout_.columns * layout_.cell_size();
        }
    }

    void take_wanted(PanelContext& context) {
        auto wanted = std::exchange(context.desk.wanted_graphics, std::nullopt);
        if (!wanted) {
            return;
        }
        // A bank that is switched out has no address but its offset.
        auto spot = spot_seen_at(context.session.inspector(), wanted->where);
        spot = spot ? spot : spot_named(context.session.inspector(), wanted->where);
        context.frontend.report(spot);
        if (!spot) {
            return;
        }
        set_kind(wanted->is_map);
        if (wanted->unpacked.empty()) {
            show_memory(*spot);
            chosen_ = anchor_ = first_;
        } else {
            show({*spot, std::make_shared<const Bytes>(std::move(wanted->unpacked))}, 0);
        }
        if (wanted->tile) {
            mark(*wanted->tile);
        }
        if (wanted->palette_line >= 0) {
            palette_ = {PaletteChoice::Kind::Cram, wanted->palette_line};
        }
    }

    void draw_header(PanelContext& context, Strip header) {
        view_.draw_zoom_chooser(context.input, header);
        const ButtonLook save{.text = "Export…",
                              .tip =
                                  "Save the selection as an indexed PNG, or else the whole "
                                  "block or what is in sight. Shift+click extends it."};
        if (flat_button("export", save, header.take_right(save.width()))) {
            export_picture(context);
        }
        draw_source_chooser(context, header.take_left(points(96)));
        draw_kind_chooser(context, header.take_left(points(92)));
        draw_width_chooser(context, header.take_left(points(84)));
        draw_palette_chooser(context, header, palette_);
        const float room = std::min(header.rest().size.x, points(170));
        if (room > points(50) &&
            field_.draw(context.input, "##address", "Go to address", header.take_left(room))) {
            const auto spot = spot_typed(context.session, field_.text());
            context.frontend.report(spot);
            if (spot) {
                show_memory(*spot);
                field_.set_text("");
            }
        }
    }

    void draw_source_chooser(PanelContext& context, const Box& box) {
        const auto areas = context.session.inspector().memory_areas();
        const auto shown =
            std::ranges::find(areas, material_.spot.start, &debugger::MemoryArea::start);
        const bool is_block = material_.unpacked || shown == areas.end();
        if (!begin_chooser(context.input, "source", is_block ? "Unpacked" : shown->name, box)) {
            return;
        }
        int id = 0;
        for (const debugger::MemoryArea& area : areas) {
            if (area.start.space != Space::Cram && area.start.space != Space::Vsram &&
                menu_choice(id++, area.name, !is_block && &area == &*shown)) {
                show_memory(*spot_named(context.session.inspector(), area.start));
            }
        }
        if (menu_choice(id, "A packed block…", is_block)) {
            context.desk.focus_on(panel_name::unpack);
        }
        end_menu();
    }

    static std::string kind_text(int tall) {
        return tall == 1 ? "Tiles" : fmt::format("{} tall", tall);
    }

    void draw_kind_chooser(PanelContext& context, const Box& box) {
        if (!begin_chooser(context.input, "kind", layout_.is_map ? "Map" : kind_text(layout_.tall),
                           box)) {
            return;
        }
        for (int tall = 1; tall <= SheetLayout::tallest; ++tall) {
            if (menu_choice(tall, kind_text(tall), !layout_.is_map && layout_.tall == tall,
                            tall == 1 ? "in rows" : "in a sprite's columns")) {
                set_kind(false);
                layout_.tall = tall;
            }
        }
        if (menu_choice(0, "Map", layout_.is_map, "words that name tiles")) {
            set_kind(true);
        }
        ImGui::Separator();
        if (menu_choice(-1, "A map's tiles…", false,
                        tiles_.describe(context.session.inspector()))) {
            context.frontend.ask(tiles_question());
        }
        if (menu_choice(-2, "Add to a map's words…", false, std::to_string(layout_.base))) {
            context.frontend.ask(
                number_question("Add to each word of a map", layout_.base, -0xFFFF, 0xFFFF));
        }
        end_menu();
    }

    Question tiles_question() {
        return {"The tiles of maps", "For an unpacked block, right-click one of its tiles instead.",
                "vram:0", "The address of tile 0.",
                [this](debugger::Session& session, const std::string& text) -> Result<> {
                    const auto spot = spot_typed(session, text);
                    if (!spot) {
                        return spot.error();
                    }
                    tiles_ = {*spot};
                    set_kind(true);
                    return {};
                }};
    }

    static Question number_question(const char* title, int& number, int lowest, int highest) {
        return {
            title, fmt::format("From {} to {}", lowest, highest), std::to_string(number),
            "A number, such as $40 or 64, or an expression.",
            [=, &number](debugger::Session& session, const std::string& text) -> Result<> {
                const auto value = session.evaluate(text);
                if (!value) {
                    return value.error();
                }
                if (*value < lowest || *value > highest) {
                    return Error{fmt::format("{} is not from {} to {}", *value, lowest, highest)};
                }
                number = static_cast<int>(*value);
                return {};
            }};
    }

    void draw_width_chooser(PanelContext& context, const Box& box) {
        if (!begin_chooser(context.input, "width", fmt::format("{} wide", layout_.columns), box)) {
            return;
        }
        for (const int columns : {1, 2, 3, 4, 8, 16, 32, 40, 64, 128}) {
            if (menu_choice(columns, std::to_string(columns), columns == layout_.columns)) {
                layout_.columns = columns;
            }
        }
        if (menu_choice(0, "Another…", false, "[ and ]")) {
            context.frontend.ask(number_question("The width in cells", layout_.columns, 1,
                                                 SheetLayout::most_columns));
        }
        end_menu();
    }

    void scroll(const Input& input, const Box& box) {
        const float band_height =
            view_.box_of({0, 0, 1, tile_width * layout_.band_height()}).size.y;
        const float fitting = (box.size.y - points(8)) / std::max(band_height, 4.0F);
        bands_ = std::max(static_cast<int>(fitting), 1);
        s64 moved = 0;
        if (!input.in_field && !input.in_menu) {
            layout_.columns =
                std::clamp(layout_.columns + int{input.typed(']')} - int{input.typed('[')}, 1,
                           SheetLayout::most_columns);
            moved =
                input.step(SDLK_LEFT, SDLK_RIGHT) * s64{input.shift() ? 1 : layout_.cell_size()} +
                (input.rows_moved(bands_) +
                 input.step(SDLK_HOME, SDLK_END) * s64{material_.size()}) *
                    s64{layout_.band_size()};
        }
        const s64 band = layout_.band_size();
        const s64 phase = first_ % band;
        const s64 total = static_cast<s64>(layout_.bands_for(material_.size() - phase));
        const RowArea area{box};
        ImGui::PushID("bands");
        const s64 dragged = area.scroll_bar(first_ / band, bands_, total).value_or(first_ / band);
        ImGui::PopID();
        moved +=
            (dragged - first_ / band + (ImGui::GetIO().KeyCtrl ? 0 : area.wheel(wheel_rest_))) *
            band;
        // Going by bands keeps the columns where they are, and stops with the last one in sight.
        const bool by_bands = moved % band == 0 && input.step(SDLK_LEFT, SDLK_RIGHT) == 0;
        const s64 last = by_bands ? std::max<s64>(phase + (total - bands_) * band, first_)
                                  : material_.size() - 1;
        first_ = std::clamp<s64>(first_ + moved, by_bands ? phase : 0, last);
        if (!by_bands) {
            chosen_ = anchor_ = std::nullopt;
        }
    }

    void refresh(const debugger::Inspector& inspector) {
        Drawn now{material_.read(inspector, first_, bands_ * layout_.band_size()),
                  layout_.is_map ? tiles_.read(inspector, 0, map_tiles_size) : Bytes{},
                  colours_of(inspector, palette_, layout_.is_map), layout_};
        if (now != drawn_) {
            drawn_ = std::move(now);
            view_.show(draw_sheet(drawn_.bytes, layout_, drawn_.tiles, drawn_.colours));
        }
    }

    [[nodiscard]] std::optional<u32> place_at(const ImageView::Pointer& pointer) const {
        const u32 place = first_ + layout_.cell_at(pointer.x, pointer.y) * layout_.cell_size();
        return place < material_.size() ? std::optional{place} : std::nullopt;
    }

    [[nodiscard]] std::optional<std::pair<u32, u32>> selection() const {
        return chosen_ && anchor_
                   ? std::optional{std::pair{std::min(*chosen_, *anchor_),
                                             std::max(*chosen_, *anchor_) + layout_.cell_size()}}
                   : std::nullopt;
    }

    void draw_selection(const ImageView::Pointer& pointer) {
        view_.paint_grid(tile_width, tile_width * layout_.band_height());
        if (const auto place = pointer.hovered ? place_at(pointer) : std::nullopt) {
            view_.outline(layout_.area_of(layout_.cell_at(pointer.x, pointer.y)), colour::muted);
            if (pointer.clicked || pointer.right_clicked) {
                const auto range = selection();
                const bool keeps = pointer.right_clicked
                                       ? range && *place >= range->first && *place < range->second
                                       : ImGui::GetIO().KeyShift && anchor_;
                chosen_ = keeps && pointer.right_clicked ? chosen_ : place;
                anchor_ = keeps ? anchor_ : place;
            }
            if (pointer.right_clicked) {
                ImGui::OpenPopup("menu");
            }
        }
        const auto range = selection();
        const u32 size = layout_.cell_size();
        for (u32 place = range ? std::max(range->first, first_) : 0;
             range && place < std::min<u32>(range->second, first_ + drawn_.bytes.size());
             place += size) {
            const PixelArea area = layout_.area_of((place - first_) / size);
            chosen_ == anchor_ ? view_.outline(area, colour::green)
                               : view_.tint(area, faded(colour::green, 0.3F));
        }
    }

    [[nodiscard]] std::string place_text(const debugger::Inspector& inspector, u32 place) const {
        return material_.unpacked ? fmt::format("{} +${:X}", material_.describe(inspector), place)
                                  : inspector.describe(material_.spot.at(place).name());
    }

    void draw_footer(const PanelContext& context, const Strip& footer, std::optional<u32> place) {
        const debugger::Inspector inspector = context.session.inspector();
        Pen pen{{{footer.rest().corner.x - points(6), footer.rest().corner.y + points(4)},
                 footer.rest().size}};
        const auto range = selection();
        if (range && chosen_ != anchor_) {
            pen.write_last(fmt::format("{} bytes selected", range->second - range->first),
                           colour::green);
        }
        pen.write(place_text(inspector, place.value_or(first_)),
                  place ? colour::text : colour::muted);
        const Bytes word = place ? material_.read(inspector, *place, 2) : Bytes{};
        if (layout_.is_map && word.size() == 2) {
            const TileName name = layout_.name_in(word.data());
            pen.write(fmt::format("  ${:04X}: tile ${:03X}, line {}{}{}{}", name.word, name.tile(),
                                  name.line(), name.flips_x() ? ", mirrored" : "",
                                  name.flips_y() ? ", upside down" : "",
                                  name.priority() ? ", in front" : ""),
                      colour::muted);
        }
    }

    void draw_menu(PanelContext& context, u32 place) {
        const auto [start, end] = selection().value_or(std::pair{place, place + 1});
        const Spot spot = material_.unpacked ? material_.spot : material_.spot.at(start);
        if (ImGui::MenuItem("Start the view here")) {
            first_ = start;
        }
        if (!layout_.is_map && ImGui::MenuItem("Use as tile 0 of maps")) {
            tiles_ = {spot, material_.unpacked
                                ? std::make_shared<const Bytes>(material_.read(
                                      context.session.inspector(), start, map_tiles_size))
                                : nullptr};
            context.frontend.notices.tell("graphics", "Maps now take their tiles from here.");
        }
        if (ImGui::MenuItem("Export as PNG…")) {
            export_picture(context);
        }
        if (material_.unpacked && ImGui::MenuItem("Save the unpacked bytes…")) {
            ask_to_save_block(context.frontend, spot, *material_.unpacked);
        }
        ImGui::Separator();
        spot_menu_items(context, spot, material_.unpacked ? 1 : end - start);
    }

    void export_picture(PanelContext& context) const {
        const auto whole = material_.unpacked
                               ? std::pair{first_ % layout_.band_size(), material_.size()}
                               : std::pair{first_, static_cast<u32>(first_ + drawn_.bytes.size())};
        const auto [start, end] = chosen_ != anchor_ ? selection().value_or(whole) : whole;
        auto picture = draw_material(context.session.inspector(), material_, start, end - start,
                                     layout_, tiles_, palette_);
        context.frontend.report(picture);
        if (picture) {
            const Location where = material_.spot.name() + (material_.unpacked ? 0 : start);
            ask_to_export(context.frontend,
                          fmt::format("{}-{:06X}", layout_.is_map ? "map" : "tiles", where.address),
                          std::move(*picture));
        }
    }

    Material material_;
    Material tiles_;
    PaletteChoice palette_;
    SheetLayout layout_{.columns = 32};
    int other_columns_ = 40;  // of the kind that is not on show
    u32 first_ = 0;
    int bands_ = 1;
    std::optional<u32> chosen_;
    std::optional<u32> anchor_;
    float wheel_rest_ = 0;
    Drawn drawn_;
    ImageView view_{ImageView::Fit::Width};
    TextField field_;
};

}  // namespace

}  // namespace scarab::ui::digging

std::unique_ptr<scarab::ui::Panel> scarab::ui::make_graphics_panel() {
    return std::make_unique<digging::GraphicsPanel>();
}
