#include "formats/symbols/listing_body.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "formats/symbols/words.hpp"

namespace scarab {

using namespace symbol_words;

Statement::Statement(std::string_view source) {
    const bool indented = source.starts_with(' ') || source.starts_with('\t');
    std::string_view rest = trimmed(source.substr(0, source.find(';')));
    if (rest.starts_with('*')) {
        return;
    }
    const std::string_view first = rest.substr(0, rest.find_first_of(" \t:="));
    const std::string_view after = trimmed(rest.substr(first.size()));
    if (!indented || after.starts_with(':') || after.starts_with('=')) {
        label = first;
        rest = trimmed(columns(after, after.find_first_not_of(':')));
    }
    if (rest.starts_with('=')) {
        operation.push_back('=');
        rest.remove_prefix(1);
    } else {
        const std::string_view word = take_word(rest);
        operation = to_lower(word.substr(0, word.find('.', 1)));
    }
    operands = trimmed(rest);
}

bool Statement::defines_label() const {
    if (!is_name(label)) {
        return false;
    }
    if (is_one_of(operation, "equ =")) {
        return operands == "*";
    }
    return !is_one_of(operation, "set rs so fo equr equs reg section group macro macros substr");
}

void add_listed_bytes(SymbolFileBuilder& out, u32 address, std::string_view digits, u32 source,
                      int line, bool only_first) {
    digits = trimmed(digits);
    const bool cut = only_first || digits.ends_with('+') || digits.ends_with('.');
    Bytes bytes;
    while (!digits.empty()) {
        for (auto word = take_word(digits); word.size() >= 2; word.remove_prefix(2)) {
            // SNASM68K shows what it does not know yet as ?? or @@.
            bytes.push_back(static_cast<u8>(hex_value(word.substr(0, 2)).value_or(0)));
        }
    }
    if (!bytes.empty()) {
        out.add_bytes(address, bytes);
        out.add_line(address, cut ? SymbolFileBuilder::open_ended : static_cast<u32>(bytes.size()),
                     source, line);
    }
}

bool MacroDepth::is_in_definition(const Statement& statement) {
    if (statement.operation == "macro") {
        ++depth_;
    } else if (depth_ > 0 && (statement.operation == "endm" || statement.label == "endm")) {
        --depth_;
        return true;
    }
    return depth_ > 0;
}

void SnListingBody::statement(int line, std::string_view text, std::optional<u32> address,
                              std::optional<u32> equate) {
    line_ = line;
    const Statement statement{text};
    if (macros_.is_in_definition(statement)) {
        return;
    }
    operation_ = statement.operation;
    if (statement.operation == "section") {
        const std::string_view operand = statement.operands.substr(0, statement.operands.find(','));
        const std::string_view name = statement.label.empty() ? operand : statement.label;
        section_ = to_lower(name.substr(0, symbol_name_limit));
    } else if (statement.defines_label()) {
        const auto value = equate ? equate : address;
        if (!value || !is_placed(*value)) {
            return;
        }
        if (is_local_name(statement.label)) {
            out_.add_local(parent_, statement.label, *value);
        } else {
            parent_ = statement.label;
            out_.add(statement.label, *value, SymbolKind::Label);
        }
    } else if (equate && is_name(statement.label) && !is_local_name(statement.label)) {
        constants_[statement.label] = *equate;
    }
}

void SnListingBody::bytes(u32 address, std::string_view digits) {
    // ASM68K lists padding at the address that follows it.
    const bool padding = is_one_of(operation_, "even cnop");
    if (!padding && !trimmed(digits).empty() && is_placed(address)) {
        const bool fills_block = is_one_of(operation_, "dcb ds incbin");
        add_listed_bytes(out_, address, digits, source_, line_, fills_block);
        has_bytes_ = true;
    }
}

// A section that starts again from 0 is placed only after the listing is written.
bool SnListingBody::is_placed(u32 address) {
    const bool placed =
        placed_sections_.try_emplace(section_, address != 0 || !has_bytes_).first->second;
    if (!placed) {
        out_.warn("section " + quoted_excerpt(section_) +
                  " is listed without its address, so its labels were left out; load the map or "
                  "the symbol file for them");
    }
    return placed;
}

void SnListingBody::finish() {
    for (const auto& [name, value] : constants_) {
        out_.add(name, value, SymbolKind::Constant);
    }
}

}  // namespace scarab
