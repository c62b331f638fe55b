// A fuzzer gets nowhere with compressed bytes, so most inputs are changes to a good state's fields.
#include <zlib.h>

#include "debugger/coverage/backlog.hpp"
#include "formats/field_file.hpp"
#include "fuzz/reader.hpp"
#include "machine/machine.hpp"
#include "player/saved_state.hpp"

namespace scarab::robustness {

namespace {

struct StoredField {
    std::string name;
    std::size_t width = 0;
    Bytes bytes;
    Between bound;
};

// As docs/state-format.md lays them out.
std::vector<StoredField> stored_fields(const Bytes& file) {
    constexpr std::size_t header_size = 24;
    uLongf size = load_be32(&file[header_size - 4]);
    Bytes body(size);
    uncompress(body.data(), &size, &file[header_size], file.size() - header_size);

    std::vector<StoredField> fields;
    for (Input rest = body; !rest.empty();) {
        const std::string name{text_of(rest.subspan(1, rest[0]))};
        rest = rest.subspan(1 + name.size());
        const Input bytes = rest.subspan(5, rest[0] * load_be32(&rest[1]));
        if (!name.starts_with("picture.")) {
            fields.push_back({name, rest[0], {bytes.begin(), bytes.end()}, {}});
        } else {
            fields.push_back({name, rest[0], Bytes(name == "picture.pixels" ? 0 : rest[0]), {}});
        }
        rest = rest.subspan(5 + bytes.size());
    }
    return fields;
}

// With the bounds that the machine declares.
const std::vector<StoredField>& state_fields(Workshop& workshop) {
    static const std::vector<StoredField> good = [&] {
        const Bytes& file = workshop.sample_state();
        std::vector<StoredField> fields = stored_fields(file);
        for (const Field& field : list_fields((*parse_state_file(file))->machine)) {
            std::ranges::find(fields, "machine." + field.name, &StoredField::name)->bound =
                field.bound;
        }
        return fields;
    }();
    return good;
}

// Of two frames that wait for the code/data log.
const std::vector<StoredField>& take_fields(Workshop& workshop) {
    static const std::vector<StoredField> good = [&] {
        debugger::coverage::Take take;
        take.start = std::move(*parse_state_file(workshop.sample_state()));
        take.pads.resize(2);
        take.first = take.start->machine.schedule.frame;
        take.end = take.first + std::ssize(take.pads);
        return stored_fields(take_file(take));
    }();
    return good;
}

// Which field, which of its numbers, how, and a value.
constexpr std::size_t field_change_size = 2 + 2 + 1 + 3;

void change_field(std::vector<StoredField>& fields, Input change) {
    StoredField& field = fields[load_be16(change.data()) % fields.size()];
    if (field.bytes.empty()) {
        return;
    }
    const std::size_t index = load_be16(&change[2]) % (field.bytes.size() / field.width);
    const std::span<u8> number = std::span{field.bytes}.subspan(index * field.width, field.width);
    u64 old = 0;
    for (const u8 byte : number) {
        old = old << 8 | byte;
    }
    const u64 amount = u64{change[5]} << 16 | load_be16(&change[6]);
    const u64 top_bit = u64{1} << (8 * field.width - 1);
    const auto lowest = static_cast<u64>(field.bound.lowest);
    const u64 span = static_cast<u64>(field.bound.highest) - lowest;
    const bool is_bounded = span != ~u64{0};
    const auto near_top = [&](u64 distance) {
        return is_bounded ? lowest + span - distance % (span + 1) : top_bit - 1 - distance;
    };
    u64 value = amount;
    switch (change[4] % 8) {
        case 0: value = is_bounded ? lowest : top_bit; break;
        case 1: value = near_top(0); break;
        case 2: value = near_top(amount); break;
        case 3: value = is_bounded ? near_top(amount) : ~amount; break;
        case 4: value = old + (amount >> amount % 24); break;
        case 5: value = old - (amount >> amount % 24); break;
        case 6:
            field.bytes.resize(change[4] < 0xF0 ? field.bytes.size() : index * field.width);
            return;
        default: break;
    }
    for (auto byte = number.rbegin(); byte != number.rend(); ++byte, value >>= 8) {
        *byte = static_cast<u8>(value);
    }
}

Bytes file_of_fields(const std::vector<StoredField>& fields) {
    FieldWriter out;
    for (const StoredField& field : fields) {
        const auto put_as = [&]<typename Number>(Number) {
            std::vector<Number> numbers(field.bytes.size() / sizeof(Number));
            for (std::size_t at = 0; at < field.bytes.size(); ++at) {
                Number& number = numbers[at / sizeof(Number)];
                number = static_cast<Number>(u64{number} << 8 | field.bytes[at]);
            }
            out.put<Number>(field.name, numbers);
        };
        switch (field.width) {
            case 1: out.put<u8>(field.name, field.bytes); break;
            case 2: put_as(u16{}); break;
            case 4: put_as(u32{}); break;
            default: put_as(u64{}); break;
        }
    }
    return out.file(StatePacking::Plain);
}

Bytes changed_file(std::vector<StoredField> fields, Input changes) {
    for (; changes.size() >= field_change_size; changes = changes.subspan(field_change_size)) {
        change_field(fields, changes);
    }
    return file_of_fields(fields);
}

}  // namespace

std::vector<Bytes> extreme_state_changes(Workshop& workshop) {
    const std::vector<StoredField>& fields = state_fields(workshop);
    std::vector<Bytes> inputs;
    for (std::size_t number = 0; number < fields.size(); ++number) {
        for (u8 how = 0; how < 2 && fields[number].width == sizeof(s64); ++how) {
            inputs.push_back({0, 0, 0, 0, how, 0, 0, 0});
            store_be16(inputs.back().data(), static_cast<u16>(number));
        }
    }
    return inputs;
}

// An input that begins as a state or as RetroArch's wrapping is taken as the file itself. After
// "play", the changes are to the file of a take.
bool read_states(Workshop& workshop, Input input) {
    const std::string_view text = text_of(input);
    if (text.starts_with("SCARAB") || text.starts_with("RASTATE") || text.starts_with("#RZIP")) {
        return is_taken(parse_state_file(input));
    }
    if (constexpr std::string_view play = "play"; text.starts_with(play)) {
        const Bytes file = changed_file(take_fields(workshop), input.subspan(play.size()));
        return is_taken(debugger::coverage::read_take(workshop.file_of(file), true));
    }
    const Bytes file = changed_file(state_fields(workshop), input);
    static const std::unique_ptr<Player> player = std::move(*Player::open_sample({}));
    if (!is_taken(player->load_state("changed.state", true, &file))) {
        return false;
    }
    for (int frame = 0; frame < 2; ++frame) {
        player->next_frame({});
    }
    return true;
}

}  // namespace scarab::robustness
