#include "formats/packed/packed.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "base/text.hpp"
#include "formats/packed/scan.hpp"
#include "formats/packed/stream.hpp"

namespace scarab::packed {

namespace {

std::string fault_text(const Stream& stream) {
    switch (stream.fault()) {
        case Fault::CutShort: return "it is cut short";
        case Fault::TooLarge:
            return fmt::format("it unpacks to more than the limit of {} MB", unpacked_limit >> 20);
        case Fault::BeforeStart:
            return fmt::format("{} bytes in, it copies from before its start", stream.taken());
        case Fault::BadHeader: return "its header is not of that format";
        case Fault::WrongSize: return "it does not unpack to the size that it states";
        case Fault::PackedChecksum: return "the checksum of the packed bytes is wrong";
        case Fault::UnpackedChecksum: return "the checksum of the unpacked bytes is wrong";
        case Fault::NeedsKey: return "it was packed with a key, and none is given";
        case Fault::WrongKey: return "the key is wrong, going by the checksum";
        default:
            return fmt::format("{} bytes in, it has a code that means nothing", stream.taken());
    }
}

Error unnamed_format(std::span<const u8> file, std::size_t offset) {
    const auto guess = identify(file, offset);
    return Error{
        fmt::format("there is no RNC header at ${:X}, and any other format must be named{}", offset,
                    guess ? fmt::format(": it looks like {}", format_name(guess->format)) : "")};
}

}  // namespace

std::optional<Format> format_named(std::string_view name) {
    const auto* const found = std::ranges::find(format_names, name);
    return found == format_names.end()
               ? std::nullopt
               : std::optional{static_cast<Format>(found - format_names.begin())};
}

std::optional<u16> parse_key(std::string_view text) {
    text.remove_prefix(text.starts_with('$') ? 1 : to_lower(text).starts_with("0x") ? 2 : 0);
    return whole_number<u16>(text, 16);
}

void decode(Stream& stream, Format format, const Request& request) {
    switch (format) {
        case Format::Rnc1:
        case Format::Rnc2:
            stream.require(rnc_signature(stream.ahead()) == format, Fault::BadHeader);
            return decode_rnc(stream, request.key);
        case Format::Kosinski: return decode_kosinski(stream);
        case Format::KosinskiModuled: return decode_kosinski_moduled(stream);
        case Format::Nemesis: return decode_nemesis(stream);
        case Format::Enigma: return decode_enigma(stream);
        case Format::Saxman: return decode_saxman(stream, request.length);
        case Format::Aplib: return decode_aplib(stream);
        case Format::Lz4w: return decode_lz4w(stream);
    }
}

Result<Block> unpack(std::span<const u8> file, const Request& request) {
    if (request.offset >= file.size()) {
        return Error{
            fmt::format("there is nothing at ${:X}: it has {} bytes", request.offset, file.size())};
    }
    const auto format =
        request.format ? request.format : rnc_signature(file.subspan(request.offset));
    if (!format) {
        return unnamed_format(file, request.offset);
    }
    if (request.key && !is_rnc(*format)) {
        return Error{"only RNC takes a key"};
    }
    if (request.length && format != Format::Saxman) {
        return Error{"only Saxman takes a length"};
    }
    const auto room = std::make_unique_for_overwrite<u8[]>(unpacked_limit);
    Stream stream{file, request.offset, {room.get(), unpacked_limit}};
    decode(stream, *format, request);
    if (!stream.good()) {
        return Error{fmt::format("cannot unpack ${:X} as {}: {}", request.offset,
                                 format_name(*format), fault_text(stream))};
    }
    return Block{*format, stream.taken(), {stream.output().begin(), stream.output().end()}};
}

}  // namespace scarab::packed
