// The functions and variables of all units.
#ifdef SCARAB_HAS_LIBDW
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "base/text.hpp"
#include "formats/symbols/dwarf/dwarf.hpp"

namespace scarab::dwarf {

namespace {

constexpr int deepest_entry = 200;

// Link-time optimisation and inlining describe a thing once, and then each copy of it.
Dwarf_Die original_of(Dwarf_Die entry) {
    constexpr int most_copies = 8;
    for (int count = 0; count < most_copies; ++count) {
        const auto origin = entry_of(entry, DW_AT_abstract_origin);
        if (!origin) {
            break;
        }
        entry = *origin;
    }
    return entry;
}

class ProgramReader {
public:
    ProgramReader(DebugInfo& info, const Linkage& linkage, Allowance& allowance)
        : info_{info}, linkage_{linkage}, allowance_{allowance} {}

    // `scope` is null outside any code; `function` is the one whose source holds these.
    void read_children(Dwarf_Die& parent, CScope* scope, const std::string& function, int depth) {
        if (depth > deepest_entry) {
            return;
        }
        for (Dwarf_Die& entry : children_of(parent, allowance_)) {
            switch (dwarf_tag(&entry)) {
                case DW_TAG_variable:
                case DW_TAG_formal_parameter: read_variable(entry, scope, function); break;
                case DW_TAG_subprogram: read_function(entry, depth + 1); break;
                case DW_TAG_inlined_subroutine:
                case DW_TAG_lexical_block: read_block(entry, scope, function, depth + 1); break;
                case DW_TAG_namespace: read_children(entry, scope, function, depth + 1); break;
                case DW_TAG_base_type:
                case DW_TAG_typedef:
                case DW_TAG_structure_type:
                case DW_TAG_union_type:
                case DW_TAG_enumeration_type: types_.type_at(entry); break;
                default: break;
            }
        }
    }

    void finish() {
        types_.finish();
        gather_globals();
        name_owners();
        std::ranges::sort(info_.function_ranges, {},
                          [](const DebugInfo::FunctionRange& each) { return each.code.start; });
    }

private:
    struct Mention {
        CGlobal global;
        const void* original = nullptr;
        bool is_declaration = false;
    };

    const std::string& unit_of(Dwarf_Die& entry) {
        Dwarf_Die original = original_of(entry);
        const auto [known, is_new] = units_.try_emplace(original.cu);
        Dwarf_Die unit;
        if (is_new && dwarf_diecu(&original, &unit, nullptr, nullptr) != nullptr) {
            std::string name = name_of(unit, allowance_);
            name.erase(0, name.find_last_of("/\\") + 1);
            name = name.substr(0, name.rfind('.'));
            const auto is_odd = [](char letter) {
                return !is_decimal_digit(letter) &&
                       (to_lower(letter) < 'a' || to_lower(letter) > 'z');
            };
            std::ranges::replace_if(name, is_odd, '_');
            known->second = name.empty() || is_decimal_digit(name[0]) ? '_' + name : name;
        }
        allowance_.spend(known->second.size());
        return known->second;
    }

    void read_function(Dwarf_Die& entry, int depth) {
        CFunction function{{name_of(entry, allowance_), unit_of(entry), code_of(entry, allowance_)},
                           {},
                           places_of(entry, DW_AT_frame_base, allowance_)};
        CScope& scope = function.scope;
        read_children(entry, scope.code.empty() ? nullptr : &scope, scope.function, depth);
        if (scope.code.empty()) {
            return;
        }
        // The first statement is the function's head.
        const CodeRange first = scope.code.front();
        const auto head = std::ranges::lower_bound(linkage_.statements, first.start);
        const bool has_body = linkage_.statements.end() - head >= 2 && first.holds(head[1]);
        function.prologue = {first.start, has_body ? head[1] : first.start};
        for (const CodeRange code : scope.code) {
            info_.function_ranges.push_back({code, info_.functions.size()});
        }
        info_.functions.push_back(std::move(function));
    }

    void read_block(Dwarf_Die& entry, CScope* outer, const std::string& function, int depth) {
        CScope block{.code = code_of(entry, allowance_)};
        block.is_inlined = dwarf_tag(&entry) == DW_TAG_inlined_subroutine;
        if (block.is_inlined) {
            block.function = name_of(entry, allowance_);
            block.unit = unit_of(entry);
        }
        const bool has_code = outer != nullptr && !block.code.empty();
        read_children(entry, has_code ? &block : nullptr,
                      block.is_inlined ? block.function : function, depth);
        if (has_code) {
            outer->inner.push_back(std::move(block));
        }
    }

    void read_variable(Dwarf_Die& entry, CScope* scope, const std::string& function) {
        CGlobal global{{name_of(entry, allowance_), types_.type_of(entry),
                        places_of(entry, DW_AT_location, allowance_),
                        dwarf_tag(&entry) == DW_TAG_formal_parameter},
                       unit_of(entry),
                       ""};
        CVariable& variable = global.variable;
        if (variable.name.empty() || number_of(entry, DW_AT_artificial) == 1) {
            return;
        }
        const bool is_argument = variable.is_parameter && scope != nullptr && !scope->is_inlined &&
                                 !variable.places.empty() &&
                                 variable.places[0].code.holds(scope->code[0].start);
        forget_tracked_stack_places(variable.places, is_argument);
        if (variable.places.empty()) {
            variable.places = constant_of(entry, allowance_);
        }
        global.is_external = number_of(entry, DW_AT_external) == 1;
        const void* original = original_of(entry).addr;
        if (!function.empty() && !global.is_external) {
            allowance_.spend(function.size());
            functions_by_variable_.emplace(original, function);
            if (!global.address()) {
                if (scope != nullptr) {
                    scope->variables.push_back(std::move(variable));
                }
                return;
            }
        }
        if (!variable.is_parameter) {
            mentions_.push_back(
                {std::move(global), original, dwarf_hasattr(&entry, DW_AT_declaration) != 0});
        }
    }

    // Of all that is said about one variable, what tells its place is kept.
    void gather_globals() {
        for (Mention& mention : mentions_) {
            CGlobal& global = mention.global;
            if (const auto inside = functions_by_variable_.find(mention.original);
                inside != functions_by_variable_.end()) {
                global.function = inside->second;
            }
            // Such as a resource, which is defined in assembler.
            const auto exported = linkage_.exported.find(global.variable.name);
            if (global.variable.places.empty() && global.is_external &&
                exported != linkage_.exported.end()) {
                global.variable.places = fixed_at(exported->second);
            }
        }
        std::ranges::stable_sort(mentions_, {}, [](const Mention& mention) {
            const CGlobal& global = mention.global;
            return std::tuple{std::string_view{global.variable.name}, !global.is_external,
                              !global.function.empty(), global.variable.places.empty(),
                              mention.is_declaration};
        });
        std::set<const void*> kept;
        for (Mention& mention : mentions_) {
            CGlobal& global = mention.global;
            const bool repeats = global.is_external && !info_.globals.empty() &&
                                 info_.globals.back().variable.name == global.variable.name;
            const bool is_absent = mention.is_declaration && global.variable.places.empty();
            if (!repeats && !is_absent && kept.insert(mention.original).second) {
                info_.globals.push_back(std::move(global));
            }
        }
    }

    void name_owners() {
        std::map<std::pair<std::string_view, std::string_view>, int> counts;
        for (CGlobal& global : info_.globals) {
            const std::string& owner = global.function.empty() ? global.unit : global.function;
            const int count = ++counts[{global.variable.name, owner}];
            global.owner = count == 1 ? owner : fmt::format("{}@{}", owner, count);
        }
    }

    DebugInfo& info_;
    const Linkage& linkage_;
    Allowance& allowance_;
    TypeReader types_{info_, allowance_};
    std::vector<Mention> mentions_;
    std::unordered_map<const Dwarf_CU*, std::string> units_;
    std::unordered_map<const void*, std::string> functions_by_variable_;  // by its original
};

}  // namespace

std::shared_ptr<DebugInfo> read_program(std::span<Dwarf_Die> units, const Linkage& linkage,
                                        Allowance& allowance) {
    const auto info = std::make_shared<DebugInfo>();
    ProgramReader reader{*info, linkage, allowance};
    for (Dwarf_Die& unit : units) {
        if (dwarf_srclang(&unit) != DW_LANG_Mips_Assembler) {
            reader.read_children(unit, nullptr, "", 0);
        }
    }
    reader.finish();
    return info->globals.empty() && info->functions.empty() ? nullptr : info;
}

}  // namespace scarab::dwarf
#endif
