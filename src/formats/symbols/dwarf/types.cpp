#ifdef SCARAB_HAS_LIBDW
#include <algorithm>

#include "formats/symbols/dwarf/dwarf.hpp"

namespace scarab::dwarf {

namespace {

using TypeKind = CType::Kind;

constexpr int longest_type_chain = 64;
constexpr int deepest_anonymous_member = 8;
constexpr u64 largest_object = 0x1000000;

TypeKind kind_of_encoding(u64 encoding) {
    switch (encoding) {
        case DW_ATE_signed:
        case DW_ATE_signed_char: return TypeKind::Signed;
        case DW_ATE_unsigned:
        case DW_ATE_unsigned_char:
        case DW_ATE_UTF: return TypeKind::Unsigned;
        case DW_ATE_boolean: return TypeKind::Boolean;
        case DW_ATE_float: return TypeKind::Float;
        default: return TypeKind::Unknown;
    }
}

// DWARF 2 gives it as a program that adds it.
u64 member_offset(Dwarf_Die& member) {
    Dwarf_Attribute found;
    Dwarf_Op* program = nullptr;
    std::size_t length = 0;
    if (dwarf_attr(&member, DW_AT_data_member_location, &found) == nullptr) {
        return 0;
    }
    const bool adds = dwarf_getlocation(&found, &program, &length) == 0 && length == 1 &&
                      program->atom == DW_OP_plus_uconst;
    return adds ? program->number : largest_object;
}

// Nothing for an array of open or variable length.
std::optional<u32> dimension_of(Dwarf_Die& range) {
    auto count = number_of(range, DW_AT_count);
    if (const auto last = number_of(range, DW_AT_upper_bound); last && !count) {
        count = static_cast<u32>(*last + 1);
    }
    return count && *count <= largest_object ? std::optional{static_cast<u32>(*count)}
                                             : std::nullopt;
}

bool has_endless_chain(const CType& type) {
    int length = 0;
    for (const CType* link = &type; link != nullptr && length <= longest_type_chain; ++length) {
        link = link->target;
    }
    return length > longest_type_chain;
}

u32 whole_size(const CType& type) {
    const CType& plain = type.plain();
    if (plain.kind != TypeKind::Array) {
        return plain.size;
    }
    const u64 size = u64{plain.count.value_or(0)} * whole_size(*plain.target);
    return size <= largest_object ? static_cast<u32>(size) : 0;
}

}  // namespace

TypeReader::TypeReader(DebugInfo& info, Allowance& allowance) : info_{info}, allowance_{allowance} {
    info_.types.emplace_back();
}

const CType* TypeReader::type_at(Dwarf_Die entry) {
    CType*& type = known_[entry.addr];
    if (type == nullptr) {
        allowance_.spend(sizeof(CType));
        type = &info_.types.emplace_back();
        unread_.emplace_back(entry, type);
    }
    return type;
}

const CType* TypeReader::type_of(Dwarf_Die& owner) {
    const auto entry = entry_of(owner, DW_AT_type);
    return entry ? type_at(*entry) : &info_.types.front();
}

void TypeReader::read(Dwarf_Die& entry, CType& type) {
    const auto lead_on = [&](TypeKind kind, std::string name) {
        type = {kind, std::move(name), kind == TypeKind::Pointer ? 4U : 0U, type_of(entry)};
    };
    type.name = name_of(entry, allowance_);
    const u64 size = number_of(entry, DW_AT_byte_size).value_or(0);
    type.size = size <= largest_object ? static_cast<u32>(size) : 0;
    type.is_opaque = dwarf_hasattr(&entry, DW_AT_declaration) != 0;
    switch (dwarf_tag(&entry)) {
        case DW_TAG_base_type:
            type.kind = kind_of_encoding(number_of(entry, DW_AT_encoding).value_or(0));
            return;
        case DW_TAG_pointer_type:
        case DW_TAG_reference_type: return lead_on(TypeKind::Pointer, "");
        case DW_TAG_typedef: return lead_on(TypeKind::Typedef, type.name);
        case DW_TAG_const_type: return lead_on(TypeKind::Qualified, "const");
        case DW_TAG_volatile_type: return lead_on(TypeKind::Qualified, "volatile");
        case DW_TAG_restrict_type: return lead_on(TypeKind::Qualified, "restrict");
        case DW_TAG_atomic_type: return lead_on(TypeKind::Qualified, "_Atomic");
        case DW_TAG_array_type: return read_array(entry, type);
        case DW_TAG_enumeration_type: return read_enumerators(entry, type);
        case DW_TAG_subroutine_type: lead_on(TypeKind::Function, ""); break;
        case DW_TAG_class_type:
        case DW_TAG_structure_type: type.kind = TypeKind::Struct; break;
        case DW_TAG_union_type: type.kind = TypeKind::Union; break;
        default: type.kind = TypeKind::Unknown; return;
    }
    read_members(entry, type);
}

void TypeReader::read_array(Dwarf_Die& entry, CType& type) {
    CType* dimension = &type;
    type = {TypeKind::Array};
    bool is_first = true;
    for (Dwarf_Die& range : children_of(entry, allowance_)) {
        if (!std::exchange(is_first, false)) {
            allowance_.spend(sizeof(CType));
            CType& inner = info_.types.emplace_back(CType{TypeKind::Array});
            dimension->target = &inner;
            dimension = &inner;
        }
        dimension->count = dimension_of(range);
    }
    dimension->target = type_of(entry);
}

void TypeReader::read_members(Dwarf_Die& entry, CType& type) {
    for (Dwarf_Die& child : children_of(entry, allowance_)) {
        const int tag = dwarf_tag(&child);
        if ((tag != DW_TAG_member && tag != DW_TAG_inheritance && tag != DW_TAG_formal_parameter) ||
            dwarf_hasattr(&child, DW_AT_declaration) != 0) {
            continue;
        }
        // Both ways of counting bits start at the top on a big-endian machine.
        const u64 first_bit = member_offset(child) * 8 +
                              number_of(child, DW_AT_data_bit_offset).value_or(0) +
                              number_of(child, DW_AT_bit_offset).value_or(0);
        const u64 bits = number_of(child, DW_AT_bit_size).value_or(0);
        if (first_bit / 8 < largest_object && bits <= 64 - first_bit % 8) {
            type.members.push_back({name_of(child, allowance_), type_of(child),
                                    static_cast<u32>(first_bit / 8), static_cast<u8>(first_bit % 8),
                                    static_cast<u8>(bits)});
        }
    }
}

void TypeReader::read_enumerators(Dwarf_Die& entry, CType& type) {
    type.kind = TypeKind::Enum;
    for (Dwarf_Die& child : children_of(entry, allowance_)) {
        if (const auto value = number_of(child, DW_AT_const_value)) {
            type.enumerators.push_back({name_of(child, allowance_), static_cast<s64>(*value)});
        }
    }
}

// Also lets each declaration stand for the definition in another unit.
void TypeReader::index_names() {
    for (const CType& type : info_.types) {
        if (!type.name.empty() && !type.is_opaque && type.kind != TypeKind::Qualified) {
            info_.type_names.emplace(type.spelling(), &type);
        }
        for (const CType::Enumerator& each : type.enumerators) {
            info_.enumerators.emplace(each.name, DebugInfo::NamedConstant{&type, each.value});
        }
    }
    info_.type_names.emplace("void", &info_.types.front());
    for (CType& type : info_.types) {
        if (!type.is_opaque) {
            continue;
        }
        const auto found = info_.type_names.find(type.spelling());
        if (found != info_.type_names.end() && found->second->target == nullptr) {
            type = {TypeKind::Qualified, "", 0, found->second};
        }
    }
}

void TypeReader::lift_members(const CType& from, u32 offset, int depth,
                              std::vector<CType::Member>& to) {
    for (const CType::Member& member : from.members) {
        allowance_.spend(sizeof(member) + member.name.size());
        if (!member.name.empty()) {
            to.push_back(member);
            to.back().offset += offset;
        } else if (member.type->has_members() && depth < deepest_anonymous_member) {
            lift_members(member.type->plain(), offset + member.offset, depth + 1, to);
        }
    }
}

void TypeReader::finish() {
    for (; !unread_.empty(); unread_.pop_front()) {
        read(unread_.front().first, *unread_.front().second);
    }
    for (CType& type : info_.types) {
        if (has_endless_chain(type)) {
            type = {TypeKind::Unknown};
        }
    }
    index_names();
    for (CType& type : info_.types) {
        type.size = whole_size(type);
        if (type.kind == TypeKind::Struct || type.kind == TypeKind::Union) {
            std::vector<CType::Member> members;
            lift_members(type, 0, 0, members);
            type.members = std::move(members);
        }
    }
}

}  // namespace scarab::dwarf
#endif
