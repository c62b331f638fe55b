#include "formats/field_file.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace scarab {

namespace {

constexpr std::string_view state_mark = "SCARAB STATE";
// The mark, and then the version and the body's packed and unpacked sizes.
constexpr std::size_t state_header_size = state_mark.size() + 3 * sizeof(u32);
constexpr std::size_t most_state_fields = 2'000'000;

}  // namespace

void FieldWriter::append(u64 value, std::size_t width) {
    for (std::size_t rank = width; rank > 0; --rank) {
        body_.push_back(static_cast<u8>(value >> (8 * (rank - 1))));
    }
}

void FieldWriter::begin_field(std::string_view name, std::size_t width, std::size_t count) {
    append(name.size(), 1);
    body_.insert(body_.end(), name.begin(), name.end());
    append(width, 1);
    append(count, sizeof(u32));
}

Bytes FieldWriter::file(StatePacking packing) const {
    const int level = packing == StatePacking::Plain ? Z_NO_COMPRESSION : Z_BEST_SPEED;
    uLongf packed_size = compressBound(body_.size());
    Bytes packed(packed_size);
    if (compress2(packed.data(), &packed_size, body_.data(), body_.size(), level) != Z_OK) {
        throw std::bad_alloc{};
    }
    packed.resize(packed_size);

    FieldWriter whole;
    whole.body_.assign(state_mark.begin(), state_mark.end());
    for (const u64 number : {u64{state_format_version}, u64{packed.size()}, u64{body_.size()}}) {
        whole.append(number, sizeof(u32));
    }
    whole.body_.insert(whole.body_.end(), packed.begin(), packed.end());
    return std::move(whole.body_);
}

bool FieldReader::is_newer(std::span<const u8> file) {
    return file.size() >= state_header_size && text_of(file).starts_with(state_mark) &&
           load_be32(&file[state_mark.size()]) > state_format_version;
}

Result<FieldReader> FieldReader::open(std::span<const u8> file) {
    if (file.empty()) {
        return Error{"the file is empty"};
    }
    if (!state_mark.starts_with(text_of(file).substr(0, state_mark.size()))) {
        return Error{"not a Scarab save state"};
    }
    if (file.size() < state_header_size) {
        return Error{"the state is cut short"};
    }
    const u32 version = load_be32(&file[state_mark.size()]);
    const u32 packed_size = load_be32(&file[state_mark.size() + 4]);
    uLongf size = load_be32(&file[state_mark.size() + 8]);
    if (is_newer(file)) {
        return Error{
            fmt::format("the state is from a newer Scarab: its format is version {}, and "
                        "this one reads up to {}",
                        version, state_format_version)};
    }
    const std::span<const u8> packed = file.subspan(state_header_size);
    if (packed.size() < packed_size) {
        return Error{fmt::format("the state is cut short: {} bytes are missing",
                                 packed_size - packed.size())};
    }

    if (size > state_size_limit) {
        return Error{fmt::format("the state unpacks to more than the limit of {} MB",
                                 state_size_limit >> 20)};
    }
    Bytes body(size);
    FieldReader reader;
    if (version == 0 || uncompress(body.data(), &size, packed.data(), packed_size) != Z_OK ||
        size != body.size() || !reader.index(body)) {
        return Error{"the state is corrupted: it fails its checksum or does not unpack"};
    }
    return reader;
}

bool FieldReader::index(std::span<const u8> body) {
    while (!body.empty()) {
        const std::size_t name_size = body[0];
        const std::size_t head_size = 1 + name_size + 1 + sizeof(u32);
        if (body.size() < head_size || fields_.size() == most_state_fields) {
            return false;
        }
        const std::size_t width = body[1 + name_size];
        const u64 size = u64{width} * load_be32(&body[2 + name_size]);
        if (size > body.size() - head_size) {
            return false;
        }
        const auto bytes = body.subspan(head_size, size);
        fields_[std::string{text_of(body.subspan(1, name_size))}] = {width,
                                                                     {bytes.begin(), bytes.end()}};
        body = body.subspan(head_size + size);
    }
    return true;
}

u64 FieldReader::number_in(std::span<const u8> bytes) {
    u64 number = 0;
    for (const u8 byte : bytes) {
        number = number << 8 | byte;
    }
    return number;
}

std::span<const u8> FieldReader::contents(const std::string& name, std::size_t width) {
    const auto found = fields_.find(name);
    if (found == fields_.end() || found->second.width != width) {
        fail(name, found == fields_.end() ? "is missing" : "has the wrong width");
        return {};
    }
    return found->second.bytes;
}

s64 FieldReader::number(const std::string& name, Between bound) {
    const std::vector<s64> numbers = list<s64>(name, bound);
    if (numbers.size() != 1) {
        fail(name, "has the wrong length");
        return bound.lowest;
    }
    return numbers[0];
}

std::string FieldReader::text(const std::string& name) {
    return printable(text_of(contents(name, 1)));
}

void FieldReader::fail(std::string_view name, std::string_view fault) {
    if (!error_) {
        error_ = Error{fmt::format("the state is corrupted: its field {} {}", name, fault)};
    }
}

}  // namespace scarab
