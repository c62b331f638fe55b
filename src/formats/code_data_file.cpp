#include "formats/code_data_file.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>

#include "formats/checksum.hpp"

namespace scarab {

namespace {

constexpr std::string_view code_data_mark = "SCARAB CDLOG";
constexpr u32 code_data_version = 1;

// The numbers that follow the mark.
enum class CodeDataField : u8 { Version, Checksum, RomCrc, RomSize, Frames, End };

constexpr std::size_t code_data_offset(CodeDataField field) {
    return code_data_mark.size() + sizeof(u32) * static_cast<std::size_t>(field);
}

u32 code_data_number(std::span<const u8> file, CodeDataField field) {
    return load_be32(&file[code_data_offset(field)]);
}

u32 code_data_checksum(std::span<const u8> file) {
    return crc32_of(file.subspan(code_data_offset(CodeDataField::RomCrc)));
}

}  // namespace

Bytes code_data_bytes(const CodeDataFile& log) {
    using enum CodeDataField;
    uLongf packed_size = compressBound(log.marks.size());
    Bytes file(code_data_offset(End) + packed_size);
    if (compress2(&file[code_data_offset(End)], &packed_size, log.marks.data(), log.marks.size(),
                  Z_BEST_SPEED) != Z_OK) {
        throw std::bad_alloc{};
    }
    file.resize(code_data_offset(End) + packed_size);

    const auto put = [&](CodeDataField field, u32 number) {
        store_be16(&file[code_data_offset(field)], static_cast<u16>(number >> 16));
        store_be16(&file[code_data_offset(field) + 2], static_cast<u16>(number));
    };
    std::ranges::copy(code_data_mark, file.begin());
    put(Version, code_data_version);
    put(RomCrc, log.rom_crc);
    put(RomSize, static_cast<u32>(log.marks.size()));
    put(Frames, static_cast<u32>(std::min<s64>(log.frames, 0xFFFFFFFF)));
    put(Checksum, code_data_checksum(file));
    return file;
}

bool is_newer_code_data_file(std::span<const u8> file) {
    return text_of(file).starts_with(code_data_mark) &&
           file.size() >= code_data_offset(CodeDataField::Checksum) &&
           code_data_number(file, CodeDataField::Version) > code_data_version;
}

Result<CodeDataFile> parse_code_data_file(std::span<const u8> file) {
    using enum CodeDataField;
    if (!text_of(file).starts_with(code_data_mark)) {
        return Error{"not a code/data log of Scarab's"};
    }
    if (is_newer_code_data_file(file)) {
        return Error{
            fmt::format("the log is from a newer Scarab: its format is version {}, and "
                        "this one reads up to {}",
                        code_data_number(file, Version), code_data_version)};
    }
    const Error damaged{"the log is damaged: it fails its checksum or does not unpack"};
    if (file.size() < code_data_offset(End) || code_data_number(file, Version) == 0 ||
        code_data_number(file, Checksum) != code_data_checksum(file) ||
        code_data_number(file, RomSize) > code_data_size_limit) {
        return damaged;
    }
    CodeDataFile log{code_data_number(file, RomCrc), code_data_number(file, Frames),
                     Bytes(code_data_number(file, RomSize))};
    const std::span<const u8> packed = file.subspan(code_data_offset(End));
    uLongf size = log.marks.size();
    if (uncompress(log.marks.data(), &size, packed.data(), packed.size()) != Z_OK ||
        size != log.marks.size()) {
        return damaged;
    }
    return log;
}

}  // namespace scarab
