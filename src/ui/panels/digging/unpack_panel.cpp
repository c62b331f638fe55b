// Packed blocks that a scan has found or the user has named, with a look at the chosen one.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "ui/panels/digging/shared_controls.hpp"
#include "ui/panels/registry.hpp"
#include "ui/views/image_view.hpp"

namespace scarab::ui::digging {

namespace {

class UnpackPanel : public Panel {
public:
    void draw(PanelContext& context, Box box) override {
        take_finds(context.session.inspector());
        if (const auto wanted = std::exchange(context.desk.wanted_unpacking, std::nullopt)) {
            format_.reset();
            extra_.set_text("");
            context.frontend.report(
                add(context, spot_seen_at(context.session.inspector(), *wanted)));
        }
        const bool was_typing = address_.has_keyboard() || extra_.has_keyboard();
        draw_header(context, take_header(box));
        if (paint_job(context, panel_name::unpack, box)) {
            return;
        }
        if (entries_.empty()) {
            paint_hint(box,
                       has_scanned_
                           ? "No packed blocks were found. The game may have a format of its own."
                           : "Scan the ROM for packed blocks, or type the address of one.");
            return;
        }
        const Box list = take_left_part(box, std::min(box.size.x * 0.6F, cell_size().x * 62));
        const bool opens = draw_list(context, list) && !was_typing;
        if (list_.selected < 0) {
            paint_hint(box, "Choose a block to see it as tiles.");
            return;
        }
        follow_selection(context);
        draw_block(context, box, opens);
    }

    [[nodiscard]] const char* note(bool focused) const override {
        return focused && !entries_.empty() ? "Enter shows it in Graphics" : "";
    }

private:
    struct Entry {
        Spot spot;
        packed::Request request;  // with its format
        std::size_t packed_size = 0;
        std::size_t size = 0;
        bool is_guess = false;
        bool is_named = false;  // by the user, so a scan leaves it

        [[nodiscard]] packed::Format format() const { return request.format.value(); }
        [[nodiscard]] auto order() const {
            return std::pair{spot.start.space, spot.name().address};
        }
    };

    void draw_header(PanelContext& context, Strip header) {
        if (text_button(header, "Scan the ROM",
                        "RNC is known by its checksums. Any other find is a guess.",
                        !context.frontend.has_job())) {
            start_scan(context);
        }
        bool goes = address_.draw(context.input, "##address", "Unpack at address",
                                  header.take_left(points(170)));
        if (begin_chooser(context.input, "format",
                          std::string{format_ ? format_name(*format_) : "Any format"},
                          header.take_left(points(140)))) {
            for (int index = -1; index < std::ssize(packed::format_names); ++index) {
                const std::string name{index < 0 ? "Any format" : packed::format_names[index]};
                if (menu_choice(index, name, format_ == packed::format_named(name))) {
                    format_ = packed::format_named(name);
                    goes = true;
                }
            }
            end_menu();
        }
        if (takes_key() || takes_length()) {
            goes |= extra_.draw(context.input, "##extra", takes_key() ? "Hex key" : "Length",
                                header.take_left(points(76)));
        }
        if (goes && !trimmed(address_.text()).empty()) {
            const Result<> added = add(context, spot_typed(context.session, address_.text()));
            added ? context.frontend.notices.withdraw("debugger") : context.frontend.report(added);
        }
        if (!entries_.empty()) {
            paint_remark(header, fmt::format("{} {}, {} guessed", entries_.size(),
                                             entries_.size() == 1 ? "block" : "blocks",
                                             std::ranges::count(entries_, true, &Entry::is_guess)));
        }
    }

    [[nodiscard]] bool takes_key() const { return format_ && is_rnc(*format_); }
    [[nodiscard]] bool takes_length() const { return format_ == packed::Format::Saxman; }

    Result<packed::Request> typed_request(const debugger::Session& session) const {
        packed::Request request{.format = format_};
        const std::string_view extra = trimmed(extra_.text());
        if (takes_key() && !extra.empty()) {
            request.key = packed::parse_key(extra);
            if (!request.key) {
                return Error{"the key is up to four hex digits"};
            }
        } else if (takes_length() && !extra.empty()) {
            const auto length = session.evaluate(extra);
            if (!length || *length < 1 || *length > s64{packed::unpacked_limit}) {
                return length ? Error{"the length is from 1 byte to 16 MB"} : length.error();
            }
            request.length = *length;
        }
        return request;
    }

    Result<> add(const PanelContext& context, const Result<Spot>& spot) {
        const debugger::Inspector inspector = context.session.inspector();
        auto request = spot ? typed_request(context.session) : spot.error();
        if (!request) {
            return request.error();
        }
        address_.set_text(debugger::address_text(spot->name()));
        request->format = format_ ? format_ : likely_format(inspector, *spot);
        if (!request->format) {
            return Error{
                fmt::format("what is at {} looks like none of the formats; choose one to "
                            "try it anyway",
                            address_.text())};
        }
        const auto block = unpack_at(inspector, *spot, *request);
        if (!block) {
            format_ = request->format;  // which brings the field for a key
            return block.error();
        }
        const Entry entry{*spot,
                          *request,
                          block->packed_size,
                          block->bytes.size(),
                          !format_ && !is_rnc(block->format),
                          true};
        std::erase_if(entries_, [&](const Entry& other) { return other.spot == entry.spot; });
        const auto place = std::ranges::upper_bound(entries_, entry.order(), {}, &Entry::order);
        list_.selected = place - entries_.begin();
        entries_.insert(place, entry);
        list_.reveal(list_.selected);
        shown_ = -1;
        return {};
    }

    void start_scan(PanelContext& context) {
        context.frontend.start_chore(panel_name::unpack, "Scanning the ROM",
                                     [found = found_, rom = FlatRom{context.session.inspector()}](
                                         debugger::Past& past) { *found = scan_rom(rom, past); });
    }

    void take_finds(const debugger::Inspector& inspector) {
        const auto finds = std::exchange(*found_, std::nullopt);
        if (!finds) {
            return;
        }
        std::erase_if(entries_, [](const Entry& entry) { return !entry.is_named; });
        const std::vector<Entry> named = entries_;
        for (const packed::Find& find : *finds) {
            const Spot spot = rom_spot(inspector, find.offset);
            if (std::ranges::find(named, spot, &Entry::spot) == named.end()) {
                entries_.push_back(
                    {spot, {.format = find.format}, find.packed_size, find.size, find.is_guess()});
            }
        }
        std::ranges::sort(entries_, {}, &Entry::order);
        has_scanned_ = true;
        list_ = {};
        list_.selected = entries_.empty() ? -1 : 0;
        shown_ = -1;
    }

    // Gives whether the chosen one is to be opened.
    bool draw_list(const PanelContext& context, const Box& box) {
        bool opens = false;
        if (!context.input.in_field && !context.input.in_menu) {
            list_.follow_keys(context.input, std::ssize(entries_));
            opens = context.input.pressed(SDLK_RETURN);
        }
        for (const Row& row : list_.lay_out(context.input, box, std::ssize(entries_))) {
            const Entry& entry = entries_[row.index];
            Pen pen{row.box};
            pen.write_last(entry.is_guess ? "guess" : "     ", colour::gold);
            pen.write(debugger::address_text(entry.spot.name()), colour::muted);
            pen.tab(9);
            pen.write(format_name(entry.format()), colour::blue);
            pen.tab(18);
            pen.write(fmt::format("{:>6} -> {:<6} ", entry.packed_size, entry.size));
            pen.write(context.session.inspector().name_at(entry.spot.name()), colour::green);
            opens |= row.clicked && context.input.double_clicked;
            if (row.right_clicked) {
                ImGui::OpenPopup("menu");
            }
        }
        return opens;
    }

    // The block is unpacked again when its packed bytes change.
    void follow_selection(const PanelContext& context) {
        const debugger::Inspector inspector = context.session.inspector();
        const Entry& entry = entries_[list_.selected];
        const bool is_new = std::exchange(shown_, list_.selected) != list_.selected;
        const bool may_differ = entry.spot.is_rom() ? rom_.follow(inspector) : true;
        if (!is_new && !may_differ) {
            return;
        }
        Bytes source = read_from(inspector, entry.spot, entry.packed_size);
        if (!is_new && source == source_) {
            return;
        }
        source_ = std::move(source);
        block_ = unpack_at(inspector, entry.spot, entry.request);
        if (block_) {
            constexpr std::size_t most_shown = 0x10000;
            const auto bytes = std::span{block_->bytes};
            view_.show(draw_sheet(bytes.first(std::min(bytes.size(), most_shown)), {}, {},
                                  colours_of(inspector, {})));
            view_.reveal({});
        } else if (is_new && is_rnc(entry.format())) {
            format_ = entry.format();
            address_.set_text(debugger::address_text(entry.spot.name()));
        }
    }

    void draw_block(PanelContext& context, Box box, bool opens) {
        const Entry entry = entries_[list_.selected];
        bool saves = false;
        if (block_) {
            Strip footer = take_footer(box);
            opens |= text_button(footer, "Show in Graphics", "As tiles or a map, in any colours");
            saves = text_button(footer, "Save…", "Write the unpacked bytes to a file");
            opens |= view_.draw(context.input, box).double_clicked;
        } else {
            paint_hint(box, block_.error().message);
        }
        if (begin_menu(context.input, "menu")) {
            opens |= ImGui::MenuItem("Show in Graphics", "Enter", false, static_cast<bool>(block_));
            saves |= ImGui::MenuItem("Save the unpacked bytes…", nullptr, false,
                                     static_cast<bool>(block_));
            ImGui::Separator();
            spot_menu_items(context, entry.spot, entry.packed_size);
            end_menu();
        }
        if (opens && block_) {
            show_in_graphics(context, entry.spot, block_->bytes,
                             entry.format() == packed::Format::Enigma);
        }
        if (saves) {
            ask_to_save_block(context.frontend, entry.spot, block_->bytes);
        }
    }

    TextField address_;
    TextField extra_;
    std::optional<packed::Format> format_;
    std::vector<Entry> entries_;
    RowList list_;

    using Finds = std::optional<std::vector<packed::Find>>;
    std::shared_ptr<Finds> found_ = std::make_shared<Finds>();
    bool has_scanned_ = false;

    s64 shown_ = -1;
    FlatRom rom_;
    Bytes source_;
    Result<packed::Block> block_;
    ImageView view_{ImageView::Fit::Width};
};

}  // namespace

}  // namespace scarab::ui::digging

std::unique_ptr<scarab::ui::Panel> scarab::ui::make_unpack_panel() {
    return std::make_unique<digging::UnpackPanel>();
}
