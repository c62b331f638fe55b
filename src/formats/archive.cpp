#include "formats/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <cstdlib>
#include <memory>

#include "base/text.hpp"

namespace scarab {

namespace {

using ArchiveHandle = std::unique_ptr<archive, int (*)(archive*)>;
using ArchiveMembers = std::vector<ArchiveMember>;
using UnpackedBlock = std::array<u8, 0x10000>;

constexpr std::string_view zip_end_mark = "PK\5\6";

// libarchive converts names to and from the locale's encoding, and the "C" locale has only ASCII.
class Utf8ForThisThread {
public:
    Utf8ForThisThread() {
        for (const char* name : {"C.UTF-8", "en_US.UTF-8"}) {
            utf8_ = utf8_ != locale_t{} ? utf8_ : newlocale(LC_CTYPE_MASK, name, locale_t{});
        }
        previous_ = uselocale(utf8_);
    }
    ~Utf8ForThisThread() {
        uselocale(previous_);
        if (utf8_ != locale_t{}) {
            freelocale(utf8_);
        }
    }
    Utf8ForThisThread(const Utf8ForThisThread&) = delete;
    Utf8ForThisThread& operator=(const Utf8ForThisThread&) = delete;

private:
    locale_t utf8_{};
    locale_t previous_{};
};

// Old archives do not say which code page their names are in. Needs a Utf8ForThisThread.
std::string member_name(const char* stored) {
    std::string name = stored == nullptr ? "" : stored;
    std::vector<wchar_t> letters(name.size() + 1);
    const bool utf8 = std::mbstowcs(letters.data(), name.c_str(), letters.size()) <= name.size() &&
                      std::ranges::all_of(letters, [](wchar_t one) { return one <= 0x10FFFF; });
    if (!utf8) {
        std::ranges::replace_if(
            name, [](u8 letter) { return letter >= 0x80; }, '?');
    }
    return printable(name);
}

Error unpacks_too_large(std::size_t limit) {
    const bool whole_mb = limit % (1 << 20) == 0;
    return Error{fmt::format("the archive unpacks to more than the limit of {} {}",
                             limit >> (whole_mb ? 20 : 10), whole_mb ? "MB" : "KB")};
}

// Some of libarchive's messages end in a line break.
std::string cause_in(const char* detail) {
    return printable(trimmed(LineReader{detail == nullptr ? "" : detail}.next().value_or("")));
}

Error damaged_archive(const char* detail) {
    const std::string line = cause_in(detail);
    return Error{fmt::format("the archive is damaged or cut short{}",
                             line.empty() ? "" : fmt::format(" ({})", line))};
}

Error archive_failure(archive* reader) {
    if (archive_read_has_encrypted_entries(reader) > 0) {
        return Error{"the archive is encrypted: unpack it with its password first"};
    }
    const char* detail = archive_error_string(reader);
    if (detail != nullptr && to_lower(detail).find("unsupported") != std::string::npos) {
        return Error{
            fmt::format("the archive is packed in a way that cannot be read ({}): unpack it first",
                        cause_in(detail))};
    }
    return damaged_archive(detail);
}

// It holds no more than the size that its entry states, so memory is taken once.
Result<Bytes> read_member(archive* reader, std::size_t size) {
    Bytes bytes;
    bytes.reserve(size);
    UnpackedBlock block{};
    while (const la_ssize_t count = archive_read_data(reader, block.data(), block.size())) {
        if (count < 0) {
            return archive_failure(reader);
        }
        if (bytes.size() + count > size) {
            return damaged_archive("a file is longer than it states");
        }
        bytes.insert(bytes.end(), block.begin(), block.begin() + count);
    }
    return bytes;
}

// No filter is switched on: those are what can start other programs.
Result<ArchiveMembers> read_members(std::span<const u8> bytes, std::size_t size_limit,
                                    int (*support_format)(archive*)) {
    const ArchiveHandle reader{archive_read_new(), archive_read_free};
    support_format(reader.get());
    if (archive_read_open_memory(reader.get(), bytes.data(), bytes.size()) != ARCHIVE_OK) {
        return damaged_archive(nullptr);
    }
    ArchiveMembers members;
    std::size_t room = size_limit;
    for (std::size_t count = 0;; ++count) {
        archive_entry* entry = nullptr;
        const int status = archive_read_next_header(reader.get(), &entry);
        if (status == ARCHIVE_EOF) {
            return members;
        }
        // A warning is for a name that could not be converted.
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
            return archive_failure(reader.get());
        }
        if (count == archive_member_limit) {
            return Error{fmt::format("the archive holds more than the limit of {} files", count)};
        }
        const auto size = static_cast<u64>(archive_entry_size(entry));
        if (size > room) {
            return unpacks_too_large(size_limit);
        }
        // Other entries are read too, since skipping one may unpack it without a limit.
        auto content = read_member(reader.get(), size);
        if (!content) {
            return content.error();
        }
        room -= content->size();
        if (archive_entry_filetype(entry) == AE_IFREG) {
            members.push_back({member_name(archive_entry_pathname(entry)), std::move(*content)});
        }
    }
}

// With zlib, because libarchive does not compare a gzip file's checksum.
Result<ArchiveMember> read_gzip(std::span<const u8> bytes, std::size_t size_limit) {
    constexpr int gzip_wrapper = 16;
    z_stream stream{};
    inflateInit2(&stream, MAX_WBITS + gzip_wrapper);
    const std::unique_ptr<z_stream, int (*)(z_stream*)> ender{&stream, inflateEnd};
    std::array<char, 256> name{};
    gz_header header{};
    header.name = reinterpret_cast<u8*>(name.data());
    header.name_max = name.size() - 1;
    inflateGetHeader(&stream, &header);
    stream.next_in = const_cast<u8*>(bytes.data());  // zlib only reads it
    stream.avail_in = static_cast<uInt>(bytes.size());

    // A vector that grew by itself would hold its bytes twice while it moved.
    constexpr std::size_t best_deflate_ratio = 1032;
    Bytes content;
    content.reserve(std::min(size_limit, bytes.size() * best_deflate_ratio));
    UnpackedBlock block{};
    for (int status = Z_OK; status != Z_STREAM_END;) {
        stream.next_out = block.data();
        stream.avail_out = block.size();
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) {
            return damaged_archive(stream.msg);
        }
        if (content.size() + block.size() - stream.avail_out > size_limit) {
            return unpacks_too_large(size_limit);
        }
        content.insert(content.end(), block.data(), stream.next_out);
        // Gzip files joined end to end are one file.
        if (status == Z_STREAM_END && archive_kind(bytes.last(stream.avail_in)) == "gz") {
            status = inflateReset(&stream);
        }
    }
    return ArchiveMember{member_name(name.data()), std::move(content)};
}

bool is_tar(std::span<const u8> bytes) {
    constexpr std::size_t mark = 257;
    return bytes.size() > mark && text_of(bytes).substr(mark).starts_with("ustar");
}

std::string listed_names(const ArchiveMembers& members) {
    constexpr std::size_t most = 8;
    constexpr std::size_t longest = 200;
    std::string list;
    for (std::size_t index = 0; index < std::min(members.size(), most); ++index) {
        const std::string& name = members[index].name;
        list += fmt::format("{}\"{}\"", index == 0 ? "" : ", ", name.substr(0, longest));
    }
    return members.size() > most ? fmt::format("{} and {} more", list, members.size() - most)
                                 : list;
}

la_ssize_t append_to_zip(archive* /*writer*/, void* zip, const void* data, std::size_t size) {
    auto& bytes = *static_cast<Bytes*>(zip);
    bytes.insert(bytes.end(), static_cast<const u8*>(data), static_cast<const u8*>(data) + size);
    return static_cast<la_ssize_t>(size);
}

bool add_to_zip(archive* writer, const ArchiveMember& member) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry{archive_entry_new(),
                                                                         archive_entry_free};
    const auto size = static_cast<la_ssize_t>(member.bytes.size());
    archive_entry_set_pathname(entry.get(), member.name.c_str());
    archive_entry_set_filetype(entry.get(), AE_IFREG);
    archive_entry_set_perm(entry.get(), 0644);
    archive_entry_set_size(entry.get(), size);
    return archive_write_header(writer, entry.get()) >= ARCHIVE_WARN &&
           (size == 0 || archive_write_data(writer, member.bytes.data(), size) == size);
}

}  // namespace

std::optional<std::string_view> archive_kind(std::span<const u8> bytes) {
    const std::string_view text = text_of(bytes);
    if (text.starts_with("PK\3\4") || text.starts_with(zip_end_mark)) {
        return "zip";
    }
    if (text.starts_with("7z\xBC\xAF\x27\x1C")) {
        return "7z";
    }
    if (text.starts_with("\x1F\x8B\x08")) {
        return "gz";
    }
    return std::nullopt;
}

Result<ArchiveMembers> read_archive(std::span<const u8> bytes, std::size_t size_limit) {
    const Utf8ForThisThread utf8;
    const auto kind = archive_kind(bytes);
    if (!kind) {
        return Error{"not a zip, 7z or gzip file"};
    }
    // libarchive takes a zip file without members for a damaged one.
    if (text_of(bytes).starts_with(zip_end_mark)) {
        return ArchiveMembers{};
    }
    if (kind != "gz") {
        // The reader that seeks begins with the directory at the end, so it notices a cut.
        return read_members(bytes, size_limit,
                            kind == "zip" ? archive_read_support_format_zip_seekable
                                          : archive_read_support_format_7zip);
    }
    auto member = read_gzip(bytes, size_limit);
    if (!member) {
        return member.error();
    }
    if (is_tar(member->bytes)) {
        return read_members(member->bytes, size_limit, archive_read_support_format_tar);
    }
    ArchiveMembers members;
    members.push_back(std::move(*member));
    return members;
}

Result<ArchiveMember> pick_from_archive(std::span<const u8> bytes, std::size_t size_limit,
                                        std::string_view wanted,
                                        int (*likeness)(const ArchiveMember&)) {
    auto members = read_archive(bytes, size_limit);
    if (!members) {
        return members.error();
    }
    ArchiveMembers best;
    int best_rating = 1;
    for (ArchiveMember& member : *members) {
        const int rating = likeness(member);
        if (rating > best_rating) {
            best.clear();
            best_rating = rating;
        }
        if (rating == best_rating) {
            best.push_back(std::move(member));
        }
    }
    if (best.empty()) {
        const bool named = !members->empty() && !members->front().name.empty();
        return Error{fmt::format("the archive holds no {}{}", wanted,
                                 named ? ", only " + listed_names(*members) : "")};
    }
    const auto is_like_first = [&](const ArchiveMember& member) {
        return member.bytes == best.front().bytes;
    };
    if (!std::ranges::all_of(best, is_like_first)) {
        return Error{fmt::format("the archive holds more than one {}; unpack one of {}", wanted,
                                 listed_names(best))};
    }
    return std::move(best.front());
}

Result<Bytes> make_zip(std::span<const ArchiveMember> members) {
    const Utf8ForThisThread utf8;
    Bytes zip;
    const ArchiveHandle writer{archive_write_new(), archive_write_free};
    archive_write_set_format_zip(writer.get());
    archive_write_set_bytes_per_block(writer.get(), 0);
    const auto add = [&](const ArchiveMember& member) { return add_to_zip(writer.get(), member); };
    if (archive_write_open(writer.get(), &zip, nullptr, append_to_zip, nullptr) != ARCHIVE_OK ||
        !std::ranges::all_of(members, add) || archive_write_close(writer.get()) != ARCHIVE_OK) {
        const char* detail = archive_error_string(writer.get());
        return Error{fmt::format("cannot make a zip file: {}",
                                 detail == nullptr ? "no cause given" : printable(detail))};
    }
    return zip;
}

}  // namespace scarab
