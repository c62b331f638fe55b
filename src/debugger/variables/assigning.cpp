#include <fmt/core.h>

#include <bit>
#include <charconv>

#include "base/text.hpp"
#include "debugger/places.hpp"
#include "debugger/variables/in_frame.hpp"

namespace scarab::debugger {

namespace {

// Some bytes of a variable, in a register or in memory.
struct StoredPiece {
    const Register* which = nullptr;
    Location where{};
    u32 size = 0;
    u32 shift = 0;
};

// A C variable, as far as changing it goes.
struct Store {
    std::vector<StoredPiece> pieces{};  // the highest bytes first
    unsigned bits = 0;
    unsigned bits_below = 0;  // a bit field's neighbours in its last byte
    bool is_real = false;
    bool is_boolean = false;
    bool is_integer = false;  // or an enum
    bool is_signed = false;
};

Store store_of(const CObject& object, Describer& describer) {
    const Variable variable = describer.describe(object, "", "");
    if (!variable.assignable) {
        const bool has_parts = object.type->has_members() || object.type->is(CType::Kind::Array);
        throw Error{has_parts
                        ? fmt::format("{} has the type {}; set its parts one by one", object.name,
                                      variable.type)
                        : fmt::format("{} cannot be set: {}", object.name,
                                      variable.text.starts_with('<') ? "it is " + variable.text
                                                                     : "it is stored nowhere")};
    }
    const unsigned bits = object.bits != 0 ? object.bits : object.size() * 8;
    Store store{{},
                bits,
                object.size() * 8 - object.first_bit - bits,
                object.type->is(CType::Kind::Float),
                object.type->is(CType::Kind::Boolean),
                object.type->is_whole_number() && !object.type->is(CType::Kind::Pointer),
                object.type->is_signed()};
    for (const CObject::Piece& piece : object.pieces) {
        store.pieces.push_back(
            {piece.which, describer.place_of(piece).value_or(Location{}), piece.size, piece.shift});
    }
    return store;
}

Result<s64> value_to_store(const Session& session, std::string_view text, std::size_t frame) {
    return parse_in_frame<s64>(session, text, frame, [&](ExpressionParser& parser, Describer&) {
        const u32 node = parser.stored_value(parser.whole_expression()).node;
        return evaluate_tree(parser.nodes(), node, session.inspector(), {});
    });
}

Result<s64> bits_to_store(const Session& session, const Store& store, std::string_view text,
                          std::size_t frame) {
    double real = 0;
    const char* end = text.data() + text.size();
    const auto [stop, failure] = std::from_chars(text.data(), end, real);
    if (!store.is_real || failure != std::errc{} || stop != end) {
        const Result<s64> value = value_to_store(session, text, frame);
        if (!value || !store.is_real) {
            return value && store.is_boolean ? Result<s64>{*value != 0} : value;
        }
        real = static_cast<double>(*value);
    }
    return store.bits == 32 ? s64{std::bit_cast<u32>(static_cast<float>(real))}
                            : std::bit_cast<s64>(real);
}

constexpr u64 low_bits_mask(unsigned count) {
    return count >= 64 ? ~u64{0} : (u64{1} << count) - 1;
}

// Changes the bits of `mask` alone.
Result<> write_piece(Session& session, const StoredPiece& piece, u64 value, u64 mask) {
    if (piece.which != nullptr) {
        const u64 placed = (mask & low_bits_mask(piece.size * 8)) << piece.shift * 8;
        const u32 old = piece.which->read(session.inspector().machine());
        return session.set_register(
            *piece.which, static_cast<u32>((old & ~placed) | (value << piece.shift * 8 & placed)));
    }
    Bytes bytes = session.inspector().peek_range(piece.where, piece.size);
    for (auto byte = bytes.rbegin(); byte != bytes.rend(); ++byte, value >>= 8, mask >>= 8) {
        *byte = static_cast<u8>((*byte & ~mask) | (value & mask));
    }
    return session.write(piece.where, bytes);
}

// An integer must read back as the value that it was given.
Result<> check_holds(const Store& store, s64 value) {
    if (!store.is_integer || store.bits >= 64) {
        return check_fits(value, store.bits);
    }
    const auto highest = static_cast<s64>(low_bits_mask(store.bits - (store.is_signed ? 1 : 0)));
    const s64 lowest = store.is_signed ? -highest - 1 : 0;
    if (value < lowest || value > highest) {
        return Error{fmt::format("{} does not fit in {} bits {} a sign, which hold {} to {}", value,
                                 store.bits, store.is_signed ? "with" : "without", lowest,
                                 highest)};
    }
    return {};
}

Result<> write_store(Session& session, const Store& store, s64 value) {
    if (auto fits = check_holds(store, value); !fits) {
        return fits;
    }
    unsigned below = 0;
    for (auto piece = store.pieces.rbegin(); piece != store.pieces.rend(); ++piece) {
        if (auto written =
                write_piece(session, *piece, static_cast<u64>(value) << store.bits_below >> below,
                            low_bits_mask(store.bits) << store.bits_below >> below);
            !written) {
            return written;
        }
        below += piece->size * 8;
    }
    return {};
}

}  // namespace

Result<> assign_untyped(Session& session, std::string_view target, s64 value, std::size_t frame) {
    const auto parsed = parse_target(target, InFrame{session, frame}.context);
    if (!parsed) {
        return parsed.error();
    }
    if (auto fits = check_fits(value, parsed->bits); !fits) {
        return fits;
    }
    if (const Register* which = parsed->in_register) {
        const auto mask = static_cast<u32>((u64{1} << parsed->bits) - 1);
        return session.set_register(*which, (which->read(session.inspector().machine()) & ~mask) |
                                                (static_cast<u32>(value) & mask));
    }
    Bytes bytes(parsed->bits / 8);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const std::size_t rank = parsed->in_memory.space == Space::Z80 ? i : bytes.size() - 1 - i;
        bytes[i] = static_cast<u8>(value >> (8 * rank));
    }
    return session.write(parsed->in_memory, bytes);
}

Result<Variable> assign(Session& session, const Variable& variable, std::string_view expression) {
    const auto store = parse_in_frame<Store>(
        session, variable.expression, variable.frame,
        [](ExpressionParser& parser, Describer& describer) {
            const Subexpression target = parser.whole_expression();
            return target.object ? store_of(*target.object, describer) : Store{};
        });
    if (!store) {
        return store.error();
    }
    const auto value = bits_to_store(session, *store, trimmed(expression), variable.frame);
    if (!value) {
        return value.error();
    }
    const Result<> written =
        store->pieces.empty() ? assign_untyped(session, variable.expression, *value, variable.frame)
                              : write_store(session, *store, *value);
    if (!written) {
        return written.error();
    }
    auto changed = examine(session, variable.expression, variable.frame);
    if (!changed) {
        changed = examine(session, std::to_string(*value));
    }
    changed->name = variable.name;
    return changed;
}

}  // namespace scarab::debugger
