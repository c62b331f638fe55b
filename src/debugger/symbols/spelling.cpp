#include "debugger/symbols/spelling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "formats/symbols/words.hpp"
#include "machine/registers.hpp"

namespace scarab::debugger {

using symbol_words::is_local_name;
using symbol_words::is_one_of;

namespace {

constexpr bool is_plain_name_letter(char letter) {
    return (to_lower(letter) >= 'a' && to_lower(letter) <= 'z') || letter == '_' ||
           is_decimal_digit(letter);
}

constexpr bool is_assembler_name_letter(char letter) {
    return is_plain_name_letter(letter) || static_cast<u8>(letter) >= 0x80 || letter == '.' ||
           letter == '@' || letter == '?' || letter == '$';
}

// A slip is a letter dropped, added, changed or swapped with the next.
bool within_slips(std::string_view one, std::string_view other, std::size_t slips) {
    if (one.size() > other.size() + slips || other.size() > one.size() + slips) {
        return false;
    }
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(one, other).in1 - one.begin());
    one.remove_prefix(same);
    other.remove_prefix(same);
    if (one.empty() || other.empty()) {
        return true;
    }
    if (slips == 0) {
        return false;
    }
    const bool swapped =
        one.size() > 1 && other.size() > 1 && one[0] == other[1] && one[1] == other[0];
    return within_slips(one.substr(1), other.substr(1), slips - 1) ||
           within_slips(one.substr(1), other, slips - 1) ||
           within_slips(one, other.substr(1), slips - 1) ||
           (swapped && within_slips(one.substr(2), other.substr(2), slips - 1));
}

}  // namespace

std::string typeable_name(std::string_view name, Space space) {
    std::string typeable{name};
    std::ranges::replace_if(
        typeable, [](char letter) { return !is_assembler_name_letter(letter); }, '_');
    if (typeable.empty() || typeable == "." || typeable[0] == '$' ||
        is_decimal_digit(typeable[0])) {
        typeable.insert(typeable.begin(), '_');
    }
    constexpr std::size_t longest_register = std::string_view{"z80.iff1"}.size();
    const Processor cpu = processor_in(space);
    if (typeable.size() <= longest_register && find_register(typeable, cpu) != nullptr) {
        typeable += '_';
    }
    return typeable;
}

Result<> check_user_name(std::string_view name) {
    constexpr std::size_t longest = 128;
    if (name.size() > longest) {
        return Error{fmt::format("a label may have at most {} letters", longest)};
    }
    if (is_decimal_digit(name.front()) || !std::ranges::all_of(name, is_plain_name_letter)) {
        return Error{fmt::format(
            "{} cannot be a label: use letters, digits and _, and do not start with a digit",
            quoted_excerpt(name))};
    }
    for (const Processor cpu : all_processors) {
        if (find_register(name, cpu) != nullptr) {
            return Error{fmt::format("{} cannot be a label: it is a register of the {}",
                                     quoted_excerpt(name), processor_name(cpu))};
        }
    }
    return {};
}

SectionMark section_mark_of(std::string_view name) {
    std::array<char, 12> letters{};
    std::size_t count = 0;
    for (const char letter : name) {
        if (count == letters.size()) {
            return SectionMark::None;
        }
        letters[count] = to_lower(letter);
        count += letter == '_' ? 0 : 1;
    }
    const std::string_view word{letters.data(), count};
    // Without the underscore, these few may be routines.
    const bool reserved = name.starts_with('_');
    if (is_one_of(word,
                  "bssend dataend textend ebss edata etext romend endofrom endrom ramend "
                  "endofram stacktop") ||
        (reserved && is_one_of(word, "end bend"))) {
        return SectionMark::End;
    }
    const bool starts = is_one_of(word, "bssstart datastart textstart stackbottom") ||
                        (reserved && is_one_of(word, "sbss sdata stext dynamic"));
    return starts ? SectionMark::Start : SectionMark::None;
}

bool is_local_called(std::string_view name, std::string_view bare) {
    bare.remove_prefix(is_local_name(bare) ? 1 : 0);
    if (bare.empty() || name.size() <= bare.size()) {
        return false;
    }
    const std::string_view tail = name.substr(name.size() - bare.size() - 1);
    return is_local_name(tail) && to_lower(tail.substr(1)) == to_lower(bare);
}

std::optional<int> unlikeness(std::string_view typed, std::string_view name) {
    const bool is_part = typed.size() >= 3 && name.find(typed) != std::string_view::npos;
    if (is_part && is_local_called(name, typed)) {
        return 0;
    }
    if (within_slips(typed, name, typed.size() >= 6 ? 2 : typed.size() >= 3 ? 1 : 0)) {
        return within_slips(typed, name, 1) ? 1 : 2;
    }
    return is_part ? std::optional{static_cast<int>(3 + name.size() - typed.size())} : std::nullopt;
}

}  // namespace scarab::debugger
