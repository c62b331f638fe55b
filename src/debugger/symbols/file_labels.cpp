#include "debugger/symbols/file_labels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "base/text.hpp"
#include "debugger/symbols/spelling.hpp"

namespace scarab::debugger {

namespace {

u64 order_of_label(const Label& label) {
    return place_order(label.where);
}

Label label_from(const Symbol& symbol, Space space, bool partial) {
    Label label{.name = typeable_name(symbol.name, space),
                .where = {space, symbol.address},
                .value = u32{symbol.high_byte} << 24 | symbol.address,
                .kind = symbol.kind,
                .is_place = symbol.names_a_place()};
    if (space != Space::M68k) {
        // A plain list's reader takes these for numbers, since the 68000's vectors lie there.
        if (partial && label.kind == SymbolKind::Constant && label.value < 0x100) {
            label.kind = SymbolKind::Label;
        }
        label.kind = label.value > 0xFFFF ? SymbolKind::Constant : label.kind;
        label.is_place = label.kind != SymbolKind::Constant;
    }
    if (label.is_place) {
        label.where = folded_place(label.where);
    }
    if (label.kind != SymbolKind::Constant) {
        label.value = label.where.address;
    }
    return label;
}

u16 naming_rank(const Label& label, SectionMark mark) {
    const int standing = !label.is_place             ? 4
                         : mark != SectionMark::None ? 3
                                                     : static_cast<int>(label.kind);
    const std::size_t underscores = std::min<std::size_t>(label.name.find_first_not_of('_'), 3);
    return static_cast<u16>(standing * 4 + underscores);
}

bool has_both_cases(std::string_view name) {
    const auto has = [&](char first, char last) {
        return std::ranges::any_of(name, [=](char one) { return one >= first && one <= last; });
    };
    return has('a', 'z') && has('A', 'Z');
}

std::string identity_of(const Label& label) {
    return fmt::format("{:x} {}", order_of_label(label), to_lower(label.name));
}

}  // namespace

void FileLabels::add(std::span<const PlacedSymbols> files,
                     const std::function<bool(const Label&)>& is_taken) {
    merge(files);
    index_places();
    index_names();
    number_repeats(is_taken);
}

FileLabels::Given FileLabels::given_from(const Symbol& symbol, const PlacedSymbols& source) const {
    Label label = label_from(symbol, source.space, source.file->partial);
    label.is_doubted = source.is_doubted;
    const SectionMark mark = section_mark_of(label.name);
    const u16 rank = naming_rank(label, mark);
    return {std::move(label), file_count_, rank, source.file->partial, mark == SectionMark::End};
}

void FileLabels::merge(std::span<const PlacedSymbols> files) {
    std::unordered_map<std::string, std::size_t> known;  // from earlier files
    std::size_t known_count = 0;
    for (const PlacedSymbols& source : files) {
        for (; known_count < given_.size(); ++known_count) {
            known.emplace(identity_of(given_[known_count].label), known_count);
        }
        for (const Symbol& symbol : source.file->symbols) {
            Given given = given_from(symbol, source);
            const auto twin = known.empty() ? known.end() : known.find(identity_of(given.label));
            if (twin == known.end()) {
                given_.push_back(std::move(given));
                continue;
            }
            Given& first = given_[twin->second];
            first.partial = first.partial && given.partial;
            first.label.is_doubted = first.label.is_doubted && source.is_doubted;
            // ASM68K's symbol file has lost the letter case that its listing keeps.
            if (!has_both_cases(first.label.name) && has_both_cases(given.label.name)) {
                first.label.name = std::move(given.label.name);
            }
        }
        ++file_count_;
    }
}

void FileLabels::index_places() {
    const auto order = [](const Given& given) {
        return std::pair{order_of_label(given.label), given.rank};
    };
    if (!std::ranges::is_sorted(given_, {}, order)) {
        std::ranges::stable_sort(given_, {}, order);
    }
    labels_.clear();
    labels_.reserve(given_.size());
    holders_.clear();
    for (const Given& given : given_) {
        const u64 place = order_of_label(given.label);
        if (given.label.is_place && given.label.kind != SymbolKind::Local &&
            (holders_.empty() || holders_.back().place != place)) {
            holders_.push_back(
                {place, static_cast<u32>(labels_.size()), given.partial, given.is_end});
        }
        labels_.push_back(given.label);
    }
}

void FileLabels::index_names() {
    names_.clear();
    names_.reserve(labels_.size());
    for (u32 index = 0; index < labels_.size(); ++index) {
        names_.push_back({to_lower(labels_[index].name), index});
    }
    // Among equal names, the one with the best claim to it comes first.
    const auto claim = [&](u32 index) {
        return std::tuple{std::string_view{labels_[index].name}, labels_[index].is_doubted,
                          given_[index].file, !labels_[index].is_place, index};
    };
    std::ranges::sort(names_, [&](const Name& one, const Name& other) {
        const int order = one.lower.compare(other.lower);
        return order != 0 ? order < 0 : claim(one.index) < claim(other.index);
    });
}

void FileLabels::number_repeats(const std::function<bool(const Label&)>& is_taken) {
    const auto is_free = [&](const Label& label) {
        const std::string lower = to_lower(label.name);
        const auto rest = names_from(lower);
        return (rest.empty() || rest.front().lower != lower) && !is_taken(label);
    };
    std::vector<Name> renamed;
    std::vector<bool> is_renamed(labels_.size());
    std::string_view previous;
    int number = 1;
    for (const Name& entry : names_) {
        const std::string& name = given_[entry.index].label.name;
        Label& label = labels_[entry.index];
        number = name == previous ? number : 1;
        if (name == previous || is_taken(label)) {
            do {
                label.name = fmt::format("{}__{}", name, ++number);
            } while (!is_free(label));
            renamed.push_back({to_lower(label.name), entry.index});
            is_renamed[entry.index] = true;
        }
        previous = name;
    }
    std::erase_if(names_, [&](const Name& entry) { return is_renamed[entry.index]; });
    std::ranges::stable_sort(renamed, {}, &Name::lower);
    const auto middle = names_.insert(names_.end(), renamed.begin(), renamed.end());
    std::ranges::inplace_merge(names_, middle, {}, &Name::lower);
}

std::span<const FileLabels::Name> FileLabels::names_from(std::string_view lower) const {
    return {
        std::ranges::partition_point(names_, [&](const Name& one) { return one.lower < lower; }),
        names_.end()};
}

const Label* FileLabels::at(Location where) const {
    const auto best = std::ranges::lower_bound(labels_, place_order(where), {}, order_of_label);
    return best != labels_.end() && best->where == where && best->is_place ? &*best : nullptr;
}

const Label* FileLabels::after(Location where) const {
    const auto later = std::ranges::upper_bound(labels_, place_order(where), {}, order_of_label);
    const auto place = std::ranges::find(later, labels_.end(), true, &Label::is_place);
    return place == labels_.end() ? nullptr : &*place;
}

const Label* FileLabels::local_under(const Holder& holder, std::string_view bare) const {
    const std::size_t end = &holder == &holders_.back() ? labels_.size() : (&holder)[1].index;
    for (std::size_t index = holder.index; index < end; ++index) {
        const Label& label = given_[index].label;
        if (label.kind == SymbolKind::Local && is_local_called(label.name, bare)) {
            return &labels_[index];
        }
    }
    return nullptr;
}

}  // namespace scarab::debugger
