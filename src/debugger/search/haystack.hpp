// A copy of one memory, and the matches that are found in it.
#pragma once

#include <functional>

#include "debugger/search/find.hpp"

namespace scarab::debugger::search {

class Haystack {
public:
    Haystack(const Inspector& inspector, const MemoryArea& area, Matches& matches);

    [[nodiscard]] const Bytes& bytes() const { return bytes_; }
    [[nodiscard]] u32 size() const { return static_cast<u32>(bytes_.size()); }
    [[nodiscard]] Space space() const { return area_.start.space; }
    [[nodiscard]] std::optional<Location> place_of(u32 offset) const;

    // Counts it, and gives it for a note unless there are too many.
    Match* add(u32 offset, u32 length);

private:
    [[nodiscard]] bool is_rom() const { return area_.start == Location{}; }

    const Inspector& inspector_;
    const MemoryArea& area_;
    Matches& matches_;
    Bytes bytes_;
};

[[nodiscard]] Matches search_each(const Inspector& inspector, const Scope& scope,
                                  const std::function<void(Haystack&)>& search);

}  // namespace scarab::debugger::search
