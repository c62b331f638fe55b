// Bytes, text and relative text.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "debugger/search/haystack.hpp"

namespace scarab::debugger::search {

namespace {

struct MaskedByte {
    u8 value = 0;
    u8 mask = 0;
};

Result<std::vector<MaskedByte>> parse_byte_pattern(std::string_view typed) {
    std::string text = to_lower(typed);
    std::ranges::replace(text, ',', ' ');
    std::vector<MaskedByte> pattern;
    std::string_view rest = text;
    for (std::string_view word; !(word = take_word(rest)).empty();) {
        const std::string_view digits = word.substr(word.starts_with("0x")  ? 2
                                                    : word.starts_with('$') ? 1
                                                                            : 0);
        if (digits.empty() || digits.size() % 2 != 0 ||
            digits.find_first_not_of("0123456789abcdef?") != digits.npos) {
            return Error{
                fmt::format("{} is not bytes: each is two hex digits, and ? is any digit (letters "
                            "need the kind \"text\")",
                            quoted_excerpt(word))};
        }
        for (std::size_t at = 0; at < digits.size(); ++at) {
            MaskedByte& byte = at % 2 == 0 ? pattern.emplace_back() : pattern.back();
            const auto digit = whole_number<u8>(digits.substr(at, 1), 16);
            byte = {static_cast<u8>(byte.value << 4 | digit.value_or(0)),
                    static_cast<u8>(byte.mask << 4 | (digit ? 0xF : 0))};
        }
    }
    return pattern;
}

Result<> check_pattern_length(std::size_t length) {
    if (length == 0 || length > longest_pattern) {
        return Error{fmt::format("a search is for 1 to {} bytes or letters", longest_pattern)};
    }
    return {};
}

// How letters are stored: as bytes, or as words such as the cells of a map.
struct Lettering {
    std::span<const u8> bytes;
    u32 size = 1;

    [[nodiscard]] bool holds(u32 offset, std::size_t count) const {
        return offset % size == 0 && offset + count * size <= bytes.size();
    }
    [[nodiscard]] u32 letter(u32 offset, std::size_t index) const {
        return size == 1 ? bytes[offset + index] : load_be16(&bytes[offset + 2 * index]);
    }
    [[nodiscard]] u32 wrapped(u32 value) const { return value & (size == 1 ? 0xFF : 0xFFFF); }

    // Some letters from there on, with a dot for what `decode` gives 0 for.
    [[nodiscard]] std::string excerpt(u32 offset, std::size_t count, auto decode) const {
        constexpr std::size_t letters_beyond = 24;
        std::string text;
        for (std::size_t i = 0; i < count + letters_beyond && holds(offset, i + 1); ++i) {
            const char decoded = decode(letter(offset, i));
            text += decoded != 0 ? decoded : '.';
        }
        return '"' + text.substr(0, std::max(count, text.find_last_not_of(". ") + 1)) + '"';
    }
};

void for_each_lettering(Haystack& haystack, std::size_t count, auto visit) {
    const std::array letterings{Lettering{haystack.bytes(), 1}, Lettering{haystack.bytes(), 2}};
    for (u32 offset = 0; offset < haystack.size(); ++offset) {
        for (const Lettering& lettering : letterings) {
            // One letter would be found twice.
            if (lettering.holds(offset, count) && lettering.size <= count) {
                visit(lettering, offset);
            }
        }
    }
}

struct Alphabet {
    char first;
    char last;

    [[nodiscard]] bool has(char letter) const { return letter >= first && letter <= last; }
};

constexpr std::array alphabets{Alphabet{'A', 'Z'}, Alphabet{'a', 'z'}, Alphabet{'0', '9'}};

class RelativeText {
public:
    explicit RelativeText(std::string_view text) : text_{text} {
        for (std::size_t which = 0; which < alphabets.size(); ++which) {
            for (std::size_t index = 0; index < text.size(); ++index) {
                if (!alphabets[which].has(text[index])) {
                    continue;
                }
                if (const auto anchor = anchors_[which]) {
                    steps_.push_back({*anchor, index, text[index] - text[*anchor]});
                } else {
                    anchors_[which] = index;
                }
            }
        }
    }

    [[nodiscard]] bool is_telling() const {
        return steps_.size() >= 2 &&
               std::ranges::any_of(steps_, [](const Step& step) { return step.distance != 0; });
    }

    [[nodiscard]] bool stands_at(const Lettering& lettering, u32 offset) const {
        return std::ranges::all_of(steps_, [&](const Step& step) {
            return lettering.wrapped(lettering.letter(offset, step.from) + step.distance) ==
                   lettering.letter(offset, step.to);
        });
    }

    // Such as A=$0B "PRESS START".
    [[nodiscard]] std::string reading_at(const Lettering& lettering, u32 offset) const {
        std::string note;
        std::vector<std::pair<Alphabet, u32>> codes;
        for (std::size_t which = 0; which < alphabets.size(); ++which) {
            if (const auto anchor = anchors_[which]) {
                const Alphabet& alphabet = alphabets[which];
                const u32 code = lettering.wrapped(lettering.letter(offset, *anchor) -
                                                   (text_[*anchor] - alphabet.first));
                note += fmt::format("{}=${:0{}X} ", alphabet.first, code, 2 * lettering.size);
                codes.emplace_back(alphabet, code);
            }
        }
        const std::size_t blank = text_.find(' ');
        return note + lettering.excerpt(offset, text_.size(), [&](u32 value) -> char {
            if (blank != text_.npos && value == lettering.letter(offset, blank)) {
                return ' ';
            }
            for (const auto& [alphabet, code] : codes) {
                if (const int rank = static_cast<int>(lettering.wrapped(value - code));
                    rank <= alphabet.last - alphabet.first) {
                    return static_cast<char>(alphabet.first + rank);
                }
            }
            return 0;
        });
    }

private:
    struct Step {
        std::size_t from;
        std::size_t to;
        int distance;
    };

    std::string_view text_;
    std::array<std::optional<std::size_t>, alphabets.size()> anchors_;
    std::vector<Step> steps_;
};

}  // namespace

Result<Matches> find_bytes(const Inspector& inspector, std::string_view pattern,
                           const Scope& scope) {
    const auto wanted = parse_byte_pattern(pattern);
    if (const Result<> fits = wanted ? check_pattern_length(wanted->size()) : wanted.error();
        !fits) {
        return fits.error();
    }
    const auto length = static_cast<u32>(wanted->size());
    return search_each(inspector, scope, [&](Haystack& haystack) {
        for (u32 offset = 0; offset + length <= haystack.size(); ++offset) {
            if (std::equal(
                    wanted->begin(), wanted->end(), &haystack.bytes()[offset],
                    [](MaskedByte one, u8 byte) { return (byte & one.mask) == one.value; })) {
                haystack.add(offset, length);
            }
        }
    });
}

Result<Matches> find_text(const Inspector& inspector, std::string_view text, const Scope& scope) {
    if (const Result<> fits = check_pattern_length(text.size()); !fits) {
        return fits.error();
    }
    const std::string lower = to_lower(text);
    const auto as_ascii = [](u32 value) {
        return static_cast<char>(bits<7, 0>(value) >= ' ' && bits<7, 0>(value) <= '~' ? value : 0);
    };
    return search_each(inspector, scope, [&](Haystack& haystack) {
        for_each_lettering(haystack, text.size(), [&](const Lettering& lettering, u32 offset) {
            // A cell's palette and priority are the same along a line.
            for (std::size_t index = 0; index < lower.size(); ++index) {
                const u32 letter = lettering.letter(offset, index);
                if (to_lower(static_cast<char>(letter)) != lower[index] ||
                    letter >> 8 != lettering.letter(offset, 0) >> 8) {
                    return;
                }
            }
            if (Match* const match = haystack.add(offset, lettering.size * text.size())) {
                match->note = (lettering.size == 2 ? "in words " : "") +
                              lettering.excerpt(offset, text.size(), as_ascii);
            }
        });
    });
}

Result<Matches> find_relative(const Inspector& inspector, std::string_view text,
                              const Scope& scope) {
    if (const Result<> fits = check_pattern_length(text.size()); !fits) {
        return fits.error();
    }
    const RelativeText relative{text};
    if (!relative.is_telling()) {
        return Error{"a relative search takes at least three letters of one case, not all alike"};
    }
    return search_each(inspector, scope, [&](Haystack& haystack) {
        for_each_lettering(haystack, text.size(), [&](const Lettering& lettering, u32 offset) {
            if (!relative.stands_at(lettering, offset)) {
                return;
            }
            if (Match* const match = haystack.add(offset, lettering.size * text.size())) {
                match->note = relative.reading_at(lettering, offset);
            }
        });
    });
}

}  // namespace scarab::debugger::search
