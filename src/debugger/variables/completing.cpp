#include <algorithm>

#include "debugger/commands/words.hpp"
#include "debugger/variables/in_frame.hpp"

namespace scarab::debugger {

namespace {

// Such as "enemies[i].next->pos".
std::string_view operand_that_ends(std::string_view text) {
    std::size_t start = text.size();
    for (int depth = 0; start > 0; --start) {
        const char letter = text[start - 1];
        depth += letter == ']' || letter == ')' ? 1 : 0;
        if (depth > 0) {
            depth -= letter == '[' || letter == '(' ? 1 : 0;
        } else if (text.substr(0, start).ends_with("->") || text.substr(0, start).ends_with("::")) {
            --start;
        } else if (!commands::is_name_letter(letter)) {
            break;
        }
    }
    return text.substr(start);
}

std::vector<std::string> member_names(ExpressionParser& parser) {
    const Subexpression operand = parser.whole_expression();
    std::vector<std::string> names;
    if (operand.object) {
        const CType& type = operand.object->type->plain();
        const CType& holder = type.kind == CType::Kind::Pointer ? type.target->plain() : type;
        for (const CType::Member& member : holder.members) {
            names.push_back(member.name);
        }
    }
    return names;
}

std::vector<std::string> names_in_scope(const DebugInfo& info, const CNames& scope) {
    std::vector<std::string> names;
    for (const CNames::Local& local : scope.locals()) {
        names.push_back(local.found.variable->name);
    }
    for (const auto& [name, constant] : info.enumerators) {
        names.push_back(name);
    }
    return names;
}

}  // namespace

std::vector<std::string> c_completions(const Session& session, std::string_view line) {
    const DebugInfo* info = session.symbols().debug_info();
    if (info == nullptr) {
        return {};
    }
    const std::string_view typed{
        std::find_if_not(line.rbegin(), line.rend(), commands::is_name_letter).base(), line.end()};
    const std::string_view stem = typed.substr(0, typed.rfind('.') + 1);
    const std::string_view before = line.substr(0, line.size() - typed.size() + stem.size());
    const std::size_t sign = before.ends_with('.') ? 1 : before.ends_with("->") ? 2 : 0;
    auto names = parse_in_frame<std::vector<std::string>>(
        session, sign == 0 ? "" : operand_that_ends(before.substr(0, before.size() - sign)), 0,
        [&](ExpressionParser& parser, Describer&) {
            return sign == 0 ? names_in_scope(*info, parser.names()) : member_names(parser);
        });
    if (!names || (sign == 0 && typed.empty())) {
        return {};
    }
    std::erase_if(*names, [](const std::string& name) { return !is_c_name(name); });
    for (std::string& name : *names) {
        name.insert(0, stem);
    }
    return *names;
}

}  // namespace scarab::debugger
