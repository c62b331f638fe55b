// The symbols of several files as one list, indexed by place and by name.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "debugger/symbols/label.hpp"

namespace scarab::debugger {

struct PlacedSymbols {
    const SymbolFile* file = nullptr;
    Space space = Space::M68k;  // of the CPU whose addresses it holds
    bool is_doubted = false;    // it does not fit the ROM
};

class FileLabels {
public:
    // The best name of a place that has one other than a local.
    struct Holder {
        u64 place = 0;
        u32 index = 0;         // into `all`
        bool partial = false;  // its file leaves labels out
        bool is_end = false;   // it marks the end of something, and so holds nothing
    };

    struct Name {
        std::string lower;
        u32 index = 0;  // into `all`
    };

    // `is_taken` tells whether a label's name is in use for another place.
    void add(std::span<const PlacedSymbols> files,
             const std::function<bool(const Label&)>& is_taken);

    // By place, and the best name of each place first.
    [[nodiscard]] std::span<const Label> all() const { return labels_; }
    // By place.
    [[nodiscard]] std::span<const Holder> holders() const { return holders_; }
    // By `lower`, from the first that is not before this one.
    [[nodiscard]] std::span<const Name> names_from(std::string_view lower) const;

    [[nodiscard]] const Label* at(Location where) const;
    // The first after this place, locals included.
    [[nodiscard]] const Label* after(Location where) const;
    // The local of that name between this holder and the next, or null.
    [[nodiscard]] const Label* local_under(const Holder& holder, std::string_view bare) const;

private:
    // A label as its file gave it, before its name was made unique.
    struct Given {
        Label label;
        u32 file = 0;
        u16 rank = 0;  // the lowest names the place
        bool partial = false;
        bool is_end = false;
    };

    [[nodiscard]] Given given_from(const Symbol& symbol, const PlacedSymbols& source) const;
    void merge(std::span<const PlacedSymbols> files);
    void index_places();
    void index_names();
    void number_repeats(const std::function<bool(const Label&)>& is_taken);

    u32 file_count_ = 0;
    std::vector<Given> given_;  // in the order of `labels_`
    std::vector<Label> labels_;
    std::vector<Holder> holders_;
    std::vector<Name> names_;
};

}  // namespace scarab::debugger
