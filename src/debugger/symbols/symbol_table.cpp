#include "debugger/symbols/symbol_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "base/text.hpp"
#include "debugger/symbols/spelling.hpp"
#include "formats/symbols/words.hpp"

namespace scarab::debugger {

namespace {

// A stretch of addresses that no label reaches out of.
struct LabelArea {
    u32 end = 0;
    u32 usual_reach = 0;  // of a label whose end is not known; 1 among ports
};

constexpr LabelArea label_area_of(Location where) {
    const u32 address = where.address;
    if (where.space == Space::M68k) {
        return address < 0x400000   ? LabelArea{0x400000, 0x1000}
               : address < 0xA00000 ? LabelArea{0xA00000, 0x1000}
               : address < 0xFF0000 ? LabelArea{address + 1, 1}
                                    : LabelArea{0x1000000, 0x100};
    }
    if (where.space == Space::Z80 && address < 0x8000) {
        return address < 0x2000 ? LabelArea{0x2000, 0x100} : LabelArea{address + 1, 1};
    }
    return {std::max<u32>(0x10000, address + 1), 0x100};
}

// A longer way to the next label is a gap, unless the program is known to fill it.
constexpr u32 longest_believed_reach = 0x40000;
constexpr std::size_t most_suggested_names = 4;

std::string name_with_offset(const Label* holder, Location where) {
    if (holder == nullptr) {
        return {};
    }
    const u32 offset = folded_place(where).address - holder->where.address;
    return offset == 0 ? holder->name : fmt::format("{}+${:X}", holder->name, offset);
}

// The one spelled just so; or else the first, if all stand for the same.
const Label* choose_by_case(const std::vector<const Label*>& labels, std::string_view name) {
    bool alike = !labels.empty();
    for (const Label* label : labels) {
        if (label->name == name) {
            return label;
        }
        alike = alike && label->where == labels.front()->where;
    }
    return alike ? labels.front() : nullptr;
}

// "a, b or c"
std::string names_as_choice(std::span<const Label* const> labels) {
    labels = labels.first(std::min(labels.size(), most_suggested_names));
    std::string text;
    for (std::size_t index = 0; index < labels.size(); ++index) {
        text += index == 0 ? "" : index + 1 == labels.size() ? " or " : ", ";
        text += labels[index]->name;
    }
    return text;
}

}  // namespace

void SymbolTable::add(const SymbolFile& file, Space space) {
    add(std::array{PlacedSymbols{&file, space}});
}

void SymbolTable::add(std::span<const PlacedSymbols> files) {
    files_.add(files, [&](const Label& label) {
        const auto user =
            user_names_.empty() ? user_names_.end() : user_names_.find(to_lower(label.name));
        return user != user_names_.end() && user->second != place_order(label.where);
    });
    with_users_.clear();
    for (const auto& [file, space, is_doubted] : files) {
        if (file->linked && space == Space::M68k) {
            for (const RomExcerpt& section : file->excerpts) {
                section_ends_[section.address] =
                    section.address + static_cast<u32>(section.bytes.size());
            }
        }
        sources_.add(*file, space);
        if (file->debug_info && space == Space::M68k) {
            debug_info_ = file->debug_info;
        }
    }
}

void SymbolTable::set_rom(std::span<const u8> rom) {
    // A shorter run of one byte may well be the end of a table.
    constexpr std::size_t shortest_padding = 32;
    const std::size_t used = rom.empty() ? 0 : text_of(rom).find_last_not_of(rom.back()) + 1;
    const bool padded = rom.size() - used >= shortest_padding;
    program_end_ = static_cast<u32>(padded ? used + used % 2 : rom.size());
}

Result<> SymbolTable::set_user_label(Location where, const std::string& name) {
    where = folded_place(where);
    if (!name.empty()) {
        if (auto valid = check_user_name(name); !valid) {
            return valid;
        }
        for (const Label* other : labels_called(name)) {
            if (!other->is_place || other->where != where) {
                return Error{fmt::format("{} already stands for ${:X}", other->name, other->value)};
            }
        }
    }
    const u64 place = place_order(where);
    Label label{.name = name, .where = where, .value = where.address, .is_users = true};
    if (const auto old = users_.extract(place)) {
        user_names_.erase(to_lower(old.mapped().name));
    }
    if (!label.name.empty()) {
        user_names_.emplace(to_lower(label.name), place);
        users_.emplace(place, std::move(label));
    }
    with_users_.clear();
    return {};
}

const Label* SymbolTable::at(Location where) const {
    where = folded_place(where);
    const auto user = users_.find(place_order(where));
    return user != users_.end() ? &user->second : files_.at(where);
}

u32 SymbolTable::reach_of(Location label, bool partial, std::optional<Location> next) const {
    const LabelArea area = label_area_of(label);
    u32 end = area.end;
    bool in_program = false;
    if (label.space == Space::M68k) {
        const auto later = section_ends_.upper_bound(label.address);
        if (later != section_ends_.begin() && label.address < std::prev(later)->second) {
            end = std::min(end, std::prev(later)->second);
            in_program = true;
        }
        // A section may hold the ROM's padding.
        if (label.address < program_end_) {
            end = std::min(end, program_end_);
            in_program = true;
        }
    }
    const bool has_next = next && next->space == label.space && next->address < area.end;
    if (!partial && has_next && next->address <= end &&
        (in_program || next->address - label.address <= longest_believed_reach)) {
        return next->address;
    }
    const u32 reach = !partial && in_program ? longest_believed_reach : area.usual_reach;
    return std::min(end, label.address + reach);
}

const FileLabels::Holder* SymbolTable::file_holder_of(Location where) const {
    const auto holders = files_.holders();
    const auto later =
        std::ranges::upper_bound(holders, place_order(where), {}, &FileLabels::Holder::place);
    if (later == holders.begin()) {
        return nullptr;
    }
    const FileLabels::Holder& holder = later[-1];
    const Location start = files_.all()[holder.index].where;
    if (start == where) {
        return &holder;
    }
    const auto next =
        later == holders.end() ? std::nullopt : std::optional{files_.all()[later->index].where};
    const bool holds = start.space == where.space && !holder.is_end &&
                       where.address < reach_of(start, holder.partial, next);
    return holds ? &holder : nullptr;
}

const Label* SymbolTable::holder_of(Location where) const {
    where = folded_place(where);
    const FileLabels::Holder* holder = file_holder_of(where);
    const auto later = users_.upper_bound(place_order(where));
    if (later != users_.begin()) {
        const auto& [place, user] = *std::prev(later);
        const auto holders = files_.holders();
        const auto next = std::ranges::upper_bound(holders, place, {}, &FileLabels::Holder::place);
        const bool nearest = next == holders.end() || next->place > place_order(where);
        // Inside a file's routine, the user's label holds the rest of that routine.
        if (nearest && user.where.space == where.space &&
            (holder != nullptr || where.address < reach_of(user.where, true, {}))) {
            return &user;
        }
    }
    return holder == nullptr ? nullptr : &files_.all()[holder->index];
}

std::string SymbolTable::label_of(Location where) const {
    return name_with_offset(holder_of(where), where);
}

std::optional<u32> SymbolTable::extent_of(Location where) const {
    where = folded_place(where);
    const Label* label = at(where);
    if (label == nullptr) {
        return std::nullopt;
    }
    const Label* next = files_.after(where);
    if (label->kind != SymbolKind::Local) {
        const auto holders = files_.holders();
        const auto later =
            std::ranges::upper_bound(holders, place_order(where), {}, &FileLabels::Holder::place);
        next = later == holders.end() ? nullptr : &files_.all()[later->index];
    }
    const auto user = users_.upper_bound(place_order(where));
    if (user != users_.end() && (next == nullptr || user->first < place_order(next->where))) {
        next = &user->second;
    }
    if (next == nullptr || next->where.space != where.space) {
        return std::nullopt;
    }
    const Label* holder = holder_of(where);
    const bool reaches =
        holder != nullptr && holder == holder_of({where.space, next->where.address - 1});
    return reaches ? std::optional{next->where.address - where.address} : std::nullopt;
}

std::string SymbolTable::anchor_of(Location where) const {
    const FileLabels::Holder* holder = file_holder_of(folded_place(where));
    const Label* label = holder == nullptr ? nullptr : &files_.all()[holder->index];
    return label == nullptr || label->is_doubted ? "" : name_with_offset(label, where);
}

std::optional<Location> SymbolTable::place_of(std::string_view anchor) const {
    const std::size_t plus = anchor.find("+$");
    const auto offset =
        plus == std::string_view::npos ? 0 : whole_number<u32>(anchor.substr(plus + 2), 16);
    const std::string_view name = anchor.substr(0, plus);
    auto labels = labels_called(name);
    std::erase_if(labels, [](const Label* label) {
        return label->is_users || label->is_doubted || !label->is_place;
    });
    const Label* label = choose_by_case(labels, name);
    if (label == nullptr || !offset ||
        *offset >= label_area_of(label->where).end - label->where.address) {
        return std::nullopt;
    }
    return label->where + *offset;
}

std::vector<const Label*> SymbolTable::labels_called(std::string_view name) const {
    const std::string lower = to_lower(name);
    std::vector<const Label*> labels;
    if (const auto user = user_names_.find(lower); user != user_names_.end()) {
        labels.push_back(&users_.at(user->second));
    }
    for (const FileLabels::Name& entry : files_.names_from(lower)) {
        if (entry.lower != lower) {
            break;
        }
        labels.push_back(&files_.all()[entry.index]);
    }
    return labels;
}

const Label* SymbolTable::lookup(std::string_view name, std::optional<Location> scope) const {
    const Label* whole = choose_by_case(labels_called(name), name);
    // nm's locals have no parent in their names, so one of them may be called just ".loop".
    const bool settled = whole != nullptr &&
                         (whole->kind != SymbolKind::Local || !symbol_words::is_local_name(name));
    const FileLabels::Holder* routine =
        scope && !settled ? file_holder_of(folded_place(*scope)) : nullptr;
    const Label* local = routine == nullptr ? nullptr : files_.local_under(*routine, name);
    return local != nullptr ? local : whole;
}

std::vector<const Label*> SymbolTable::labels_like(std::string_view name) const {
    const std::string typed = to_lower(name);
    std::multimap<int, const Label*> best;
    const auto consider = [&](std::string_view lower, const Label& label) {
        if (const auto distance = unlikeness(typed, lower)) {
            best.emplace(*distance, &label);
        }
        if (best.size() > most_suggested_names) {
            best.erase(std::prev(best.end()));
        }
    };
    for (const auto& [lower, place] : user_names_) {
        consider(lower, users_.at(place));
    }
    for (const FileLabels::Name& entry : files_.names_from("")) {
        consider(entry.lower, files_.all()[entry.index]);
    }
    std::vector<const Label*> labels;
    labels.reserve(best.size());
    for (const auto& [distance, label] : best) {
        labels.push_back(label);
    }
    return labels;
}

Result<const Label*> SymbolTable::find(std::string_view name, std::optional<Location> scope) const {
    if (const Label* label = lookup(name, scope)) {
        return label;
    }
    if (const auto twins = labels_called(name); !twins.empty()) {
        return Error{fmt::format("{} could be {}; mind the letter case", quoted_excerpt(name),
                                 names_as_choice(twins))};
    }
    std::string message = fmt::format("no label is called {}", quoted_excerpt(name));
    if (const auto near = labels_like(name); !near.empty()) {
        message += fmt::format("; did you mean {}?", names_as_choice(near));
    } else if (files_.all().empty()) {
        message += "; no symbol file is loaded";
    }
    return Error{message};
}

std::span<const Label> SymbolTable::all() const {
    if (users_.empty()) {
        return files_.all();
    }
    if (with_users_.empty()) {
        auto user = users_.begin();
        const auto take_users_up_to = [&](u64 place) {
            for (; user != users_.end() && user->first <= place; ++user) {
                with_users_.push_back(user->second);
            }
        };
        for (const Label& label : files_.all()) {
            take_users_up_to(place_order(label.where));
            with_users_.push_back(label);
        }
        take_users_up_to(~u64{0});
    }
    return with_users_;
}

std::vector<std::string> SymbolTable::complete(std::string_view start, std::size_t limit) const {
    const std::string lower = to_lower(start);
    std::vector<std::pair<std::string_view, std::string_view>>
        found;  // in lower case, and as spelled
    for (const FileLabels::Name& entry : files_.names_from(lower)) {
        if (found.size() == limit || !entry.lower.starts_with(lower)) {
            break;
        }
        found.emplace_back(entry.lower, files_.all()[entry.index].name);
    }
    for (auto user = user_names_.lower_bound(lower);
         user != user_names_.end() && user->first.starts_with(lower); ++user) {
        found.emplace_back(user->first, users_.at(user->second).name);
    }
    std::ranges::sort(found);
    std::vector<std::string> names;
    for (const auto& [folded, name] : found) {
        if (names.size() < limit && (names.empty() || names.back() != name)) {
            names.emplace_back(name);
        }
    }
    return names;
}

}  // namespace scarab::debugger
